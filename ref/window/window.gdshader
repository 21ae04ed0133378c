// A pane whose glow stands in for the lamp of a room that is too far away to have a real one.
//
// window.c and window.lanes.c are the port.
shader_type spatial;
render_mode cull_disabled;

#include "pane.gdshaderinc"

void fragment() {
	float outside = pane_outside;
	float fade = pane_fade;
	float indoors = camera_indoors;
	float glow = outside * fade * (1.0 - indoors);
	ALBEDO = glass_color;
	ROUGHNESS = 0.25;
	EMISSION = lamp * glow;
}
