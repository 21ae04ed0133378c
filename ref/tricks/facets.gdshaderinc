// Faceted UVs: a texture that is seen from too near breaks into cells of one colour, in place of a
// blur. `plumbline bake facets` makes the cells' texture, whose red and green hold each texel's
// offset from its cell's centre: 128, and two levels for each texel. Give it no `source_color`.
//
// tricks.lanes.c is the port.

// The centre of the cell that holds `uv`. Filtering the offsets averages centres, so borders are
// smooth, and the facets melt away with distance.
vec2 facet_center(sampler2D cells, vec2 uv, vec2 repeats) {
	vec2 texels = vec2(textureSize(cells, 0)) * repeats;
	vec2 from_center = (texture(cells, uv * repeats).rg * 255.0 - 128.0) * 0.5;
	// A centre is the middle of a texel. Going to the nearest drops the filter's rounding.
	return (floor(uv * texels - from_center) + 0.5) / texels;
}
