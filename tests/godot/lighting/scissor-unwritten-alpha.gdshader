shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	ALPHA_SCISSOR_THRESHOLD = UV.x * 2.0;
}
