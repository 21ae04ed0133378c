shader_type spatial;
render_mode unshaded;
stencil_mode read, compare_always, 2;

void fragment() {
	ALBEDO = vec3(1.0, 0.8, 0.0);
	ALPHA = 1.0;
}
