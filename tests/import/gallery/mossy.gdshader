shader_type spatial;

const float moss = 0.0;
const float soot = 0.0;

void fragment() {
	ALBEDO = mix(vec3(0.6), vec3(0.1, 0.4, 0.1), moss) * (1.0 - soot);
}
