shader_type spatial;
render_mode shadow_to_opacity;

void fragment() {
	ALBEDO = vec3(1.0, 0.5, 0.4);
	ALPHA = 1.0;
}
