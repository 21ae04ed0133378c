shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	ALPHA = 1.2 - 2.0 * length(UV - 0.5);
	ALPHA_SCISSOR_THRESHOLD = 0.3 + 0.3 * UV.x;
}
