shader_type spatial;
render_mode fog_disabled;

void fragment() {
	ALBEDO = vec3(0.1, 0.6, 0.2);
}
