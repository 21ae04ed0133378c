shader_type spatial;

varying vec3 shown;

void vertex() {
	VERTEX *= 0.85 + 0.15 * sin(TIME + VERTEX.y * 12.0);
	shown = fract(vec3(TIME, TIME * 0.1, 0.5));
}

void fragment() {
	ALBEDO = shown;
}
