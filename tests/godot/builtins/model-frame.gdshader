shader_type spatial;
render_mode unshaded;

varying vec3 shown;

void vertex() {
	shown = abs(NORMAL * 0.5 + TANGENT * 0.3 + BINORMAL * 0.2 + VERTEX * 0.3);
}

void fragment() {
	ALBEDO = shown;
}
