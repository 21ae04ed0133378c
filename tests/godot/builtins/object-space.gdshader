shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = abs((inverse(MODEL_MATRIX) * INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz) + abs(MODEL_NORMAL_MATRIX[1]) * 0.2;
}
