shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = abs(sin(VERTEX * 3.0));
}
