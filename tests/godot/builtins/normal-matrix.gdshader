shader_type spatial;
render_mode unshaded;

varying vec3 shown;

void vertex() {
	shown = abs(MODEL_NORMAL_MATRIX * NORMAL) * 0.5;
}

void fragment() {
	ALBEDO = shown;
}
