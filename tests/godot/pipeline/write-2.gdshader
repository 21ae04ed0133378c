shader_type spatial;
render_mode unshaded;
stencil_mode write, 2;

void fragment() {
	ALBEDO = vec3(0.2);
}
