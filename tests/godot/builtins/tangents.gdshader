shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = TANGENT * 0.3 + BINORMAL * 0.2 + 0.5;
}
