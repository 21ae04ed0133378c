// A window that shows its room from near, and turns into `window` as the glow fades in. From
// inside it hides nothing, so the panes of one batch need no sorting.
//
// window.c and window.lanes.c are the port.
shader_type spatial;
render_mode cull_disabled;

#include "pane.gdshaderinc"

uniform float near_opacity : hint_range(0.0, 1.0) = 0.25;

void fragment() {
	float outside = pane_outside;
	float fade = pane_fade;
	float indoors = camera_indoors;
	float glow = outside * fade * (1.0 - indoors);
	float cover = mix(near_opacity * outside, 1.0, glow);
	ALBEDO = glass_color;
	ALPHA = cover;
	ROUGHNESS = 0.25;
	// Blending multiplies it by the cover again.
	EMISSION = lamp * (glow / max(cover, 0.001));
}
