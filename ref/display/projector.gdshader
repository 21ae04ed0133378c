// A projector's image. Make it the next pass, or the overlay, of whatever the beam falls on. It
// casts no shadows.
//
// displays.c and displays.lanes.c are the port.
shader_type spatial;
render_mode unshaded, blend_add, depth_draw_never, fog_disabled;

#include "blur.gdshaderinc"

// The lens, a point on its axis where the image is in focus, and which way is up, in the world.
uniform vec3 lens = vec3(0.0, 0.0, 2.0);
uniform vec3 target = vec3(0.0, 0.0, 0.0);
uniform vec3 up = vec3(0.0, 1.0, 0.0);
// The distance over the image's width.
uniform float throw_ratio : hint_range(0.3, 4.0) = 1.5;
// The brightness of white at the target, on a white surface that faces the lens.
uniform float energy : hint_range(0.0, 8.0) = 1.0;
uniform vec3 surface_color : source_color = vec3(0.9, 0.9, 0.9);
// The share of the light that leaks through black.
uniform float black_level : hint_range(0.0, 0.2) = 0.03;
// Texels of blur far behind the target.
uniform float defocus : hint_range(0.0, 32.0) = 8.0;

void fragment() {
	vec3 forward = normalize(target - lens);
	vec3 right = normalize(cross(forward, up));
	vec3 ray = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz - lens;
	float ahead = max(dot(ray, forward), 0.001);
	vec2 size = vec2(textureSize(picture, 0));
	vec2 centered = vec2(dot(ray, right), dot(ray, cross(forward, right)) * (size.x / size.y)) * (throw_ratio / ahead);
	float nearness = length(target - lens) / ahead;
	float spread = max(blur_spread(-VERTEX.z), min(defocus * abs(1.0 - nearness), blur_limit));
	vec3 blurred = blur_picture(centered + 0.5, spread);
	float gate = (1.0 - smoothstep(0.48, 0.5, abs(centered.x))) * (1.0 - smoothstep(0.48, 0.5, abs(centered.y)));
	// The inverse square of the distance, times the cosine at which the ray lands.
	float reach = max(length(ray), 0.001);
	float facing = max(-dot((INV_VIEW_MATRIX * vec4(NORMAL, 0.0)).xyz, ray) / reach, 0.0);
	float closeness = length(target - lens) / reach;
	float beam = gate * step(0.001, dot(ray, forward)) * facing * closeness * closeness;
	ALBEDO = surface_color * (blurred * (1.0 - black_level) + black_level) * (beam * energy);
}
