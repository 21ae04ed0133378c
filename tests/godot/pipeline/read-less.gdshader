shader_type spatial;
render_mode unshaded;
stencil_mode read, compare_less, 2;

void fragment() {
	ALBEDO = vec3(0.0, 0.8, 1.0);
	ALPHA = 1.0;
}
