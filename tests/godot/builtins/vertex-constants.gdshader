shader_type spatial;
render_mode unshaded;

varying vec3 shown;

void vertex() {
	shown = vec3(VIEWPORT_SIZE / 500.0, INV_PROJECTION_MATRIX[1][1] + 0.6) + EYE_OFFSET;
	shown *= vec3(OUTPUT_IS_SRGB ? 0.2 : 1.0, IN_SHADOW_PASS ? 0.2 : 1.0, float(CAMERA_VISIBLE_LAYERS >> 16u) / 15.0);
	shown += CLIP_SPACE_FAR + float(VIEW_INDEX + VIEW_MONO_LEFT) + 0.1 * float(VIEW_RIGHT);
}

void fragment() {
	ALBEDO = shown;
}
