shader_type spatial;

varying vec3 shown;

void vertex() {
	PROJECTION_MATRIX[1][1] *= 0.9;
	shown = vec3(UV, 0.5);
}

void fragment() {
	ALBEDO = shown;
}
