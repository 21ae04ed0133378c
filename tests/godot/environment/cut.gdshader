shader_type spatial;
render_mode shadow_to_opacity;

void fragment() {
	ALBEDO = vec3(UV.y);
	ALPHA_SCISSOR_THRESHOLD = 0.25;
}
