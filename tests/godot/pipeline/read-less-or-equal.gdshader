shader_type spatial;
render_mode unshaded;
stencil_mode read, compare_less_or_equal, 2;

void fragment() {
	ALBEDO = vec3(0.3, 0.8, 0.7);
	ALPHA = 1.0;
}
