shader_type spatial;
render_mode unshaded;
stencil_mode read, compare_not_equal, 2;

void fragment() {
	ALBEDO = vec3(0.7, 0.8, 0.3);
	ALPHA = 1.0;
}
