shader_type spatial;

varying vec3 shown;

void vertex() {
	POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
	POSITION.x += 0.3 * VERTEX.y;
	shown = vec3(UV, 0.5);
}

void fragment() {
	ALBEDO = shown;
}
