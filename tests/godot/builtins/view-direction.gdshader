shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = abs(VIEW) * vec3(3.0, 3.0, 0.5);
}
