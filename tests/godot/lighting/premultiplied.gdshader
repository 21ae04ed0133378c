shader_type spatial;
render_mode blend_premul_alpha;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	ALPHA = UV.x;
	PREMUL_ALPHA_FACTOR = UV.y * 2.0;
}
