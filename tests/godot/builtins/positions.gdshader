shader_type spatial;
render_mode unshaded;

varying vec3 shown;

void vertex() {
	shown = fract(UV.y < 0.35 ? NODE_POSITION_WORLD + 0.3 : UV.y < 0.65 ? NODE_POSITION_VIEW : CAMERA_POSITION_WORLD + CAMERA_DIRECTION_WORLD * 0.4);
}

void fragment() {
	ALBEDO = shown;
}
