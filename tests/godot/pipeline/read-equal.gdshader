shader_type spatial;
render_mode unshaded;
stencil_mode read, compare_equal, 2;

void fragment() {
	ALBEDO = vec3(0.2, 0.8, 0.8);
	ALPHA = 1.0;
}
