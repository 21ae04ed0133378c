shader_type spatial;
render_mode unshaded, wireframe;

void fragment() {
	ALBEDO = vec3(UV, 0.8);
}
