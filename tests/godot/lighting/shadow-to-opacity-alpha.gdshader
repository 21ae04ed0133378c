shader_type spatial;
render_mode shadow_to_opacity;

void fragment() {
	ALBEDO = vec3(1.0, 0.2, 1.0);
	ALPHA = UV.y;
}
