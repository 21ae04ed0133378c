// A surface with one detail map from an atlas.
//
// tricks.c and tricks.lanes.c are the port.
shader_type spatial;

#include "detail.gdshaderinc"

uniform vec3 albedo : source_color = vec3(1.0, 1.0, 1.0);
uniform sampler2D albedo_texture : source_color, filter_linear_mipmap, repeat_enable;
uniform float roughness : hint_range(0.0, 1.0) = 1.0;
uniform sampler2D detail_atlas : filter_linear_mipmap, repeat_enable;
// How often the map repeats as UV runs from 0 to 1.
uniform vec2 detail_tiling = vec2(4.0, 4.0);
uniform float detail_strength : hint_range(0.0, 4.0) = 1.0;
uniform int detail_index : hint_range(0, 15) = 0;

void fragment() {
	vec3 base = albedo * texture(albedo_texture, UV).rgb;
	vec3 detail = detail_map(detail_atlas, UV * detail_tiling, float(detail_index));
	ALBEDO = apply_detail(base, detail, detail_strength);
	ROUGHNESS = roughness;
}
