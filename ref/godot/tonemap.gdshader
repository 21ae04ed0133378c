// Godot's tonemappers, the original of tonemap.lanes.c. Put it on a unit quad in front of the
// camera, under a linear tonemap: it covers the screen and maps all that is opaque.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_test_disabled;

uniform int curve : hint_enum("linear", "reinhard", "filmic", "aces") = 0;
uniform float exposure : hint_range(0.0, 4.0) = 1.0;
uniform float white : hint_range(1.0, 16.0) = 1.0;
uniform sampler2D screen : hint_screen_texture, filter_nearest;

const int REINHARD = 1;
const int FILMIC = 2;
const int ACES = 3;
const float ACES_BIAS = 1.8;

vec3 reinhard(vec3 x, float white_squared) {
	vec3 scaled = white_squared * x;
	return (scaled + x * x) / (scaled + white_squared);
}

vec3 hable(vec3 x) {
	return (x * (0.88 * x + 0.06) + 0.002) / (x * (0.88 * x + 0.6) + 0.06) - 1.0 / 30.0;
}

vec3 hill(vec3 x) {
	return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
}

vec3 aces(vec3 color) {
	mat3 into = mat3(
			vec3(0.59719, 0.076, 0.0284),
			vec3(0.35458, 0.90834, 0.13383),
			vec3(0.04823, 0.01566, 0.83777));
	mat3 out_of = mat3(
			vec3(1.60475, -0.10208, -0.00327),
			vec3(-0.53108, 1.10813, -0.07276),
			vec3(-0.07367, -0.00605, 1.07602));
	return out_of * hill(into * (color * ACES_BIAS));
}

void vertex() {
	POSITION = vec4(VERTEX.xy * 2.0, 1.0, 1.0);
}

void fragment() {
	vec3 color = texelFetch(screen, ivec2(FRAGCOORD.xy), 0).rgb * exposure;
	vec3 exposed = clamp(color, 0.0, 1e9);
	float top = max(white, 1.0);
	if (curve == REINHARD) {
		color = reinhard(exposed, top * top);
	} else if (curve == FILMIC) {
		color = hable(exposed) * (1.0 / hable(vec3(top)));
	} else if (curve == ACES) {
		color = aces(exposed) * (1.0 / hill(vec3(top * ACES_BIAS)));
	}
	ALBEDO = color;
}
