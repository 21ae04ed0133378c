shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.8);
	FOG = vec4(1.0, 0.2, 0.6, UV.x);
}
