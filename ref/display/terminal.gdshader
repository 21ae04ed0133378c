// A terminal's tube: the picture in interlaced lines behind curved glass, with a retrace that rolls
// down it.
//
// displays.c and displays.lanes.c are the port.
shader_type spatial;

#include "blur.gdshaderinc"

uniform vec3 phosphor_color : source_color = vec3(0.45, 1.0, 0.6);
uniform float glow : hint_range(0.0, 8.0) = 1.5;
// The share of the light that the tube gives where the picture is black.
uniform float black_level : hint_range(0.0, 0.2) = 0.02;
uniform float curvature : hint_range(0.0, 0.3) = 0.06;
// Odd and even lines take turns, `field_rate` times a second. The others are dimmer by `interlace`.
uniform float line_count : hint_range(1.0, 600.0) = 96.0;
uniform float field_rate : hint_range(0.0, 60.0) = 15.0;
uniform float interlace : hint_range(0.0, 1.0) = 0.6;
// The retrace rolls down `retrace_rate` times a second, and adds this share of the light.
uniform float retrace_rate : hint_range(0.0, 4.0) = 0.4;
uniform float retrace_strength : hint_range(0.0, 0.5) = 0.08;

// 1 in the middle of the present field's lines and 0 between them. Lines too fine for the screen's
// pixels would beat against them, so they fade to their mean.
float field_mask(float line) {
	// The 0.1 keeps a frame rate that divides the field rate from landing on the changeover.
	float field = floor(TIME * field_rate + 0.1);
	float wave = abs(fract((line - 0.5) * 0.5 + fract(field * 0.5)) * 2.0 - 1.0);
	return mix(smoothstep(0.0, 1.0, wave), 0.5, smoothstep(0.5, 1.0, fwidth(line)));
}

void fragment() {
	vec2 centered = UV * 2.0 - 1.0;
	vec2 bent = centered * (1.0 + curvature * (centered.x * centered.x + centered.y * centered.y));
	vec2 at = bent * 0.5 + 0.5;
	float spread = blur_spread(-VERTEX.z);
	vec3 blurred = blur_picture(at, spread);
	float lines = field_mask(at.y * line_count);
	// It is brightest just behind the beam, and dies away above it.
	float age = fract(at.y - fract(TIME * retrace_rate));
	float trail = age * age * age;
	float retrace = trail * trail * trail * (1.0 - smoothstep(0.98, 1.0, age));
	float raster = (1.0 - smoothstep(0.94, 1.0, abs(bent.x))) * (1.0 - smoothstep(0.94, 1.0, abs(bent.y)));
	float drive = raster * (1.0 - interlace * (1.0 - lines)) * glow;
	ALBEDO = vec3(0.015);
	ROUGHNESS = 0.2;
	EMISSION = phosphor_color * (blurred + (black_level + retrace * retrace_strength)) * drive;
}
