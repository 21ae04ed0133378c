shader_type spatial;
render_mode unshaded;
stencil_mode read, compare_greater, 2;

void fragment() {
	ALBEDO = vec3(0.5, 0.8, 0.5);
	ALPHA = 1.0;
}
