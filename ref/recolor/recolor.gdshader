// A texture whose sections take any colour and keep their shading and their shifts of hue. Each
// texel holds its distance in Oklab from its section's base colour, and the chosen colour is added.
//
// `plumbline bake recolor` makes the three textures. Every step before the way back from Oklab is
// linear in all of them, so filtering blends colours that are finished and no border fringes.
shader_type spatial;

uniform vec3 color_1 : source_color = vec3(1.0, 1.0, 1.0);
uniform vec3 color_2 : source_color = vec3(1.0, 1.0, 1.0);
uniform vec3 color_3 : source_color = vec3(1.0, 1.0, 1.0);
uniform vec3 color_4 : source_color = vec3(1.0, 1.0, 1.0);
/** The base colour of the texels that are in no section. */
uniform vec3 kept_color : source_color = vec3(0.5, 0.5, 0.5);
/** The distance in L, a and b that 127 levels of `delta` stand for. */
uniform vec3 delta_range = vec3(1.0, 0.52, 0.52);
uniform float roughness : hint_range(0.0, 1.0) = 1.0;
uniform sampler2D sections : hint_default_black, filter_linear_mipmap, repeat_enable;
uniform sampler2D delta : filter_linear_mipmap, repeat_enable;
uniform sampler2D delta_fine : filter_linear_mipmap, repeat_enable;

// Each chosen colour is measured from the kept one.
varying flat vec3 kept;
varying flat vec3 chosen_1;
varying flat vec3 chosen_2;
varying flat vec3 chosen_3;
varying flat vec3 chosen_4;

// The matrices are Björn Ottosson's.
vec3 to_oklab(vec3 color) {
	vec3 cones = vec3(
			dot(color, vec3(0.4122214708, 0.5363325363, 0.0514459929)),
			dot(color, vec3(0.2119034982, 0.6806995451, 0.1073969566)),
			dot(color, vec3(0.0883024619, 0.2817188376, 0.6299787005)));
	vec3 roots = pow(max(cones, vec3(0.0)), vec3(0.33333334));
	return vec3(
			dot(roots, vec3(0.2104542553, 0.7936177850, -0.0040720468)),
			dot(roots, vec3(1.9779984951, -2.4285922050, 0.4505937099)),
			dot(roots, vec3(0.0259040371, 0.7827717662, -0.8086757660)));
}

vec3 from_oklab(vec3 lab) {
	vec3 roots = vec3(
			dot(lab, vec3(1.0, 0.3963377774, 0.2158037573)),
			dot(lab, vec3(1.0, -0.1055613458, -0.0638541728)),
			dot(lab, vec3(1.0, -0.0894841775, -1.2914855480)));
	vec3 cones = roots * roots * roots;
	return vec3(
			dot(cones, vec3(4.0767416621, -3.3077115913, 0.2309699292)),
			dot(cones, vec3(-1.2684380046, 2.6097574011, -0.3413193965)),
			dot(cones, vec3(-0.0041960863, -0.7034186147, 1.7076147010)));
}

void vertex() {
	kept = to_oklab(kept_color);
	chosen_1 = to_oklab(color_1) - kept;
	chosen_2 = to_oklab(color_2) - kept;
	chosen_3 = to_oklab(color_3) - kept;
	chosen_4 = to_oklab(color_4) - kept;
}

void fragment() {
	vec4 shares = texture(sections, UV);
	vec3 coarse = texture(delta, UV).rgb * 255.0 - 128.0;
	vec3 fine = texture(delta_fine, UV).rgb * 255.0 - 128.0;
	vec3 offset = (coarse + fine * 0.003937008) * (delta_range * 0.007874016);
	vec3 chosen = kept + chosen_1 * shares.r + chosen_2 * shares.g + chosen_3 * shares.b + chosen_4 * (1.0 - shares.a);
	ALBEDO = clamp(from_oklab(chosen + offset), 0.0, 1.0);
	ROUGHNESS = roughness;
}
