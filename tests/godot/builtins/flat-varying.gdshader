shader_type spatial;
render_mode unshaded;

varying flat vec3 shown;

void vertex() {
	shown = VERTEX + 0.5;
}

void fragment() {
	ALBEDO = shown;
}
