// A flat display, such as a wall clock or an LCD, that shows a viewport's texture without shimmer.
//
// displays.c and displays.lanes.c are the port.
shader_type spatial;

#include "blur.gdshaderinc"

// What the picture's black and white become.
uniform vec3 off_color : source_color = vec3(0.0, 0.0, 0.0);
uniform vec3 on_color : source_color = vec3(1.0, 1.0, 1.0);
// How much light it gives, and how much of the room's it gives back. An LCD has only the second.
uniform float glow : hint_range(0.0, 8.0) = 1.0;
uniform float reflectance : hint_range(0.0, 1.0) = 0.1;
uniform float roughness : hint_range(0.0, 1.0) = 0.3;

void fragment() {
	float spread = blur_spread(-VERTEX.z);
	vec3 blurred = blur_picture(UV, spread);
	vec3 shown = mix(off_color, on_color, blurred);
	ALBEDO = shown * reflectance;
	ROUGHNESS = roughness;
	EMISSION = shown * glow;
}
