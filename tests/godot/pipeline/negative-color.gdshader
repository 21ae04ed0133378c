shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = vec3(UV * 2.0 - 1.0, 0.5);
}
