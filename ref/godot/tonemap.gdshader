// Godot's tonemappers, the original of tonemap.lanes.c. Put it on a unit quad in front of the
// camera, under a linear tonemap: it covers the screen and maps all that is opaque.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_test_disabled;

uniform int curve : hint_enum("linear", "reinhard", "filmic", "aces", "agx") = 0;
uniform float exposure : hint_range(0.0, 4.0) = 1.0;
uniform float white : hint_range(1.0, 16.5) = 1.0;
uniform float contrast : hint_range(1.0, 2.0) = 1.25;
uniform sampler2D screen : hint_screen_texture, filter_nearest;

const int REINHARD = 1;
const int FILMIC = 2;
const int ACES = 3;
const int AGX = 4;
const float ACES_BIAS = 1.8;
const float MIDDLE_GREY = 0.18;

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

vec3 agx_curve(vec3 x, float shoulder_reach) {
	vec3 over = x - MIDDLE_GREY;
	vec3 rise = contrast * over;
	vec3 shoulder = MIDDLE_GREY + (1.0 - MIDDLE_GREY) * (rise + over * over * shoulder_reach) / (1.0 + rise);
	vec3 power = pow(x * (1.0 / MIDDLE_GREY), vec3(contrast));
	return min(mix(shoulder, power / (power + 41.0 / 9.0), lessThan(x, vec3(MIDDLE_GREY))), 1.0);
}

vec3 agx(vec3 color, float shoulder_reach) {
	mat3 inset = mat3(
			vec3(0.5448147, 0.1404169, 0.0888104),
			vec3(0.3737874, 0.7541376, 0.1788718),
			vec3(0.0813979, 0.1054455, 0.7323178));
	mat3 outset = mat3(
			vec3(1.9648874, -0.2993134, -0.1643527),
			vec3(-0.8559885, 1.326398, -0.238184),
			vec3(-0.1088989, -0.0270846, 1.4025367));
	return outset * agx_curve(inset * color, shoulder_reach);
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
	} else if (curve == AGX) {
		float span = max(white, 2.0) - MIDDLE_GREY;
		color = agx(exposed, 1.0 / (span * span));
	}
	ALBEDO = color;
}
