// A faulty pane. In fragment(), MODEL_MATRIX is the whole batch's, so every pane takes the front
// of the house for its own facing. It has no other guard against glowing indoors.
shader_type spatial;
render_mode cull_disabled;

#include "../../ref/window/pane.gdshaderinc"

void fragment() {
	float outside = step(0.0, dot(MODEL_MATRIX[2].xyz, CAMERA_POSITION_WORLD - MODEL_MATRIX[3].xyz));
	float glow = outside;
	ALBEDO = glass_color;
	ALPHA = glow;
	EMISSION = lamp * glow;
}
