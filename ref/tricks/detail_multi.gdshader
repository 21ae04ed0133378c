// A texture of several materials, each with the detail map that a grey mask picks.
//
// tricks.c and tricks.lanes.c are the port.
shader_type spatial;

#include "detail.gdshaderinc"

uniform vec3 albedo : source_color = vec3(1.0, 1.0, 1.0);
uniform sampler2D albedo_texture : source_color, filter_linear_mipmap, repeat_enable;
uniform float roughness : hint_range(0.0, 1.0) = 1.0;
uniform sampler2D detail_atlas : filter_linear_mipmap, repeat_enable;
// How often the maps repeat as UV runs from 0 to 1.
uniform vec2 detail_tiling = vec2(4.0, 4.0);
uniform float detail_strength : hint_range(0.0, 4.0) = 1.0;
// For greys up to 0.3, up to 0.6, and above. Black gets none.
uniform int detail_index_1 : hint_range(0, 15) = 0;
uniform int detail_index_2 : hint_range(0, 15) = 1;
uniform int detail_index_3 : hint_range(0, 15) = 2;
// Filtered, a border between two greys would pick the maps of all those between them.
uniform sampler2D detail_mask : hint_default_black, filter_nearest, repeat_enable;

void fragment() {
	vec3 base = albedo * texture(albedo_texture, UV).rgb;
	float mask = texture(detail_mask, UV).r;
	vec3 choice = detail_choice(mask);
	float chosen = dot(choice, vec3(float(detail_index_1), float(detail_index_2), float(detail_index_3)));
	vec3 detail = detail_map(detail_atlas, UV * detail_tiling, chosen);
	ALBEDO = apply_detail(base, detail, detail_strength * (choice.x + choice.y + choice.z));
	ROUGHNESS = roughness;
}
