shader_type canvas_item;

varying vec3 shown;

void vertex() {
	vec4 clip = SCREEN_MATRIX * CANVAS_MATRIX * MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0);
	shown = vec3(clip.xy * 0.5 + 0.5, float(VERTEX_ID) / 3.0);
}

void fragment() {
	COLOR = vec4(shown, 1.0);
}
