shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = vec3(abs(sin(SCREEN_UV * 20.0)), VIEWPORT_SIZE.y / 400.0);
}
