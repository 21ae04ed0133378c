// A surface whose texture is read once for each cell of a pattern.
//
// tricks.c and tricks.lanes.c are the port.
shader_type spatial;

#include "facets.gdshaderinc"

uniform vec3 albedo : source_color = vec3(1.0, 1.0, 1.0);
uniform sampler2D albedo_texture : source_color, filter_linear_mipmap, repeat_enable;
uniform float roughness : hint_range(0.0, 1.0) = 1.0;
uniform sampler2D facet_texture : hint_normal, filter_linear_mipmap, repeat_enable;
// How often the cells repeat as UV runs from 0 to 1. Neither may be 0.
uniform vec2 facet_tiling = vec2(4.0, 4.0);
uniform float facet_strength : hint_range(0.0, 1.0) = 1.0;

void fragment() {
	vec2 center = facet_center(facet_texture, UV, facet_tiling);
	vec2 faceted = mix(UV, center, facet_strength);
	// The jumps between cells would choose a blurred mip level along each border.
	vec3 base = albedo * textureGrad(albedo_texture, faceted, dFdx(UV), dFdy(UV)).rgb;
	ALBEDO = base;
	ROUGHNESS = roughness;
}
