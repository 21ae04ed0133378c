// Uniforms of every type, with defaults, with values and with neither; and varyings.
shader_type spatial;
render_mode unshaded;

#include "show.gdshaderinc"

group_uniforms Numbers;
uniform float number : hint_range(0, 1, 0.1) = 2;
uniform vec2 unset;
uniform int whole = -7;
uniform uint large = 4000000000u;
uniform bool on = true;
uniform bvec3 flags = bvec3(true, false, true);
uniform ivec3 steps = ivec3(1);
uniform float tiny = 1e-20;
uniform vec3 opposite = -vec3(vec2(1, -0.5), 1.5);
group_uniforms Numbers.Colours;
uniform vec4 tint : source_color = vec4(0.8, 0.5, 0.2, 0.5);
uniform vec3 plain_tint = vec3(0.8, 0.5, 0.2);
uniform vec3 raw_tint : source_color, color_conversion_disabled = vec3(0.8, 0.5, 0.2);
uniform vec4 unset_tint : source_color;
uniform vec4 given_tint : source_color;
uniform vec3 given_plain;
uniform vec3 given_raw : source_color, color_conversion_disabled;
uniform vec3 given_vector : source_color;
group_uniforms;
uniform mat3 unset_matrix;
uniform mat4 diagonal = mat4(0.75);
uniform mat2 columns = mat2(vec2(1.0, -0.5), vec2(0.25, 1.5));
uniform mat3 given_matrix;
uniform float weights[4];
uniform vec3 palette[2] : source_color;
uniform vec2[2] unset_list;
uniform int mode : hint_enum("Off", "Low:5", "High") = 0;
instance uniform vec3 per_object;
instance uniform float per_object_default : instance_index(5) = -1.5;
global uniform vec2 wind;
global uniform int season;

varying vec2 smooth_place;
varying flat ivec2 flat_number;
varying flat mat2 flat_matrix;
varying float list[2];

void vertex() {
	smooth_place = VERTEX.xy;
	flat_number = ivec2(whole, season);
	flat_matrix = columns * 0.5;
	list = {UV.x, -2.0 * UV.y};
}

vec3 cell(int index, vec2 p, ivec2 k) {
	switch (index) {
		case 0: return show(number * p.x);
		case 1: return show(unset + p);
		case 2: return show(whole + k);
		case 3: return show(large);
		case 4: return show(bvec4(on, flags));
		case 5: return show(steps);
		case 6: return show(tiny * 1e20);
		case 7: return show(opposite);
		case 8: return show(tint * 2.0);
		case 9: return show(plain_tint * 2.0);
		case 10: return show(raw_tint * 2.0);
		case 11: return show(unset_tint);
		case 12: return show(given_tint * 2.0);
		case 13: return show(given_plain * 2.0);
		case 14: return show(given_raw * 2.0);
		case 15: return show(given_vector);
		case 16: return show(unset_matrix * p.x);
		case 17: return show(diagonal);
		case 18: return show(columns);
		case 19: return show(given_matrix);
		case 20: return show(weights[k.x & 3]);
		case 21: return show(palette[k.y & 1] * 2.0);
		case 22: return show(unset_list[k.x & 1]);
		case 23: return show(mode);
		case 24: return show(per_object);
		case 25: return show(per_object_default * p.x);
		case 26: return show(wind * p);
		case 27: return show(season);
		case 28: return show(smooth_place * 0.5);
		case 29: return show(flat_number);
		case 30: return show(flat_matrix);
		case 31: return show(list[k.x & 1]);
	}
	return vec3(0.0);
}

#include "cells.gdshaderinc"
