// Detail maps: fine grain over a texture that is too coarse to be seen from near. A map holds an
// image's mean colour less the image, plus mid-grey, in sRGB levels; `plumbline bake detail` makes
// one, and `plumbline bake atlas` joins sixteen. Give the atlas no `source_color`.
//
// tricks.lanes.c is the port.
#include "helpers.gdshaderinc"

// 128 of 255.
const float MID_GREY = 0.5019608;

// The map fades to its mean, mid-grey, once it is too far away for the atlas's last level.
vec3 detail_map(sampler2D tiles, vec2 uv, float index) {
	float fade = clamp(atlas_last_level(tiles) + 1.0 - atlas_level(tiles, uv), 0.0, 1.0);
	return MID_GREY + (atlas_texture(tiles, uv, index).rgb - MID_GREY) * fade;
}

vec3 detail_encode(vec3 light) {
	vec3 root = exp2(log2(max(light, 0.003)) * 0.41666667);
	return mix(root + 0.055 * (root - 1.0), light * 12.92, lessThan(light, vec3(0.0031308)));
}

vec3 detail_decode(vec3 levels) {
	vec3 lifted = (levels + 0.055) / 1.055;
	return mix(lifted * lifted * exp2(0.4 * log2(lifted)), levels / 12.92, lessThan(levels, vec3(0.04045)));
}

// The map is subtracted, as the image was: over the image's mean, a strength of 1 gives it back.
vec3 apply_detail(vec3 color, vec3 map, float strength) {
	vec3 change = (MID_GREY - map) * strength;
	// The Compatibility renderer's colours are sRGB already.
	vec3 before = mix(detail_encode(color), color, bvec3(OUTPUT_IS_SRGB));
	vec3 after = clamp(before + change, 0.0, 1.0);
	vec3 changed = mix(detail_decode(after), after, bvec3(OUTPUT_IS_SRGB));
	return mix(changed, color, equal(change, vec3(0.0)));
}

// Which of three maps a grey picks: 1 in x up to 0.3, in y up to 0.6, in z above, and in none for
// black. Level 153 is exactly 0.6, so that limit is moved off it.
vec3 detail_choice(float grey) {
	vec3 above = step(vec3(0.002, 0.3001, 0.6001), vec3(grey));
	return above - vec3(above.yz, 0.0);
}
