shader_type spatial;

varying vec3 shown;

void vertex() {
	MODELVIEW_MATRIX = VIEW_MATRIX * mat4(INV_VIEW_MATRIX[0], INV_VIEW_MATRIX[1], INV_VIEW_MATRIX[2], MODEL_MATRIX[3]);
	shown = vec3(0.8);
}

void fragment() {
	ALBEDO = shown;
}
