shader_type spatial;
render_mode unshaded;
stencil_mode write, 3;

void fragment() {
	ALBEDO = vec3(0.3);
}
