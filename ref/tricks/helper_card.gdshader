// Each helper at work, in four columns: a sweep, a range mask, a grid, and a tile of an atlas.
//
// tricks.c and tricks.lanes.c are the port.
shader_type spatial;
render_mode unshaded;

#include "helpers.gdshaderinc"

uniform float sweep_period : hint_range(0.1, 10.0) = 4.0;
uniform float range_low : hint_range(0.0, 1.0) = 0.3;
uniform float range_high : hint_range(0.0, 1.0) = 0.6;
uniform float grid_spacing : hint_range(0.01, 1.0) = 0.15;
uniform sampler2D atlas : source_color, filter_linear_mipmap, repeat_enable;
uniform int atlas_index : hint_range(0, 15) = 0;

void fragment() {
	vec2 place = vec2(fract(UV.x * 4.0), UV.y);
	float radius = length(place - 0.5) * 2.0;
	float swept = sweep(TIME + UV.y * 4.0, sweep_period);
	float in_range = range_mask(radius, range_low, range_high);
	vec2 coarse = snap_to_grid(place, grid_spacing);
	vec3 snapped = snap_to_grid(vec3(coarse, snap_to_grid(radius, grid_spacing)), 0.22);
	vec3 tiled = atlas_texture(atlas, UV * vec2(8.0, 2.0), float(atlas_index)).rgb;
	ALBEDO = four_colors(UV.x, vec3(swept), vec3(in_range), snapped, tiled);
}
