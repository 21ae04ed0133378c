shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	PREMUL_ALPHA_FACTOR = UV.y * 2.0;
}
