// Small functions for any shader. Include this above the uniforms, since Godot lets no argument
// take a uniform's name.
//
// plumbline/lane_helpers.h has the same in C.

// Four colours side by side, as `across` runs from 0 to 1: four values to compare in one picture.
vec3 four_colors(float across, vec3 first, vec3 second, vec3 third, vec3 fourth) {
	vec3 left_half = across < 0.25 ? first : second;
	vec3 right_half = across < 0.75 ? third : fourth;
	return across < 0.5 ? left_half : right_half;
}

// From 0 to 1 and back at a steady pace, once in each period. Mix two values by it to see all that
// lie between them.
float sweep(float seconds, float period) {
	return 1.0 - abs(fract(seconds / period) * 2.0 - 1.0);
}

// 1 from `low` to `high`, both included, and 0 elsewhere.
float range_mask(float value, float low, float high) {
	return float(value >= low && value <= high);
}

// The nearest multiple of `spacing`; a half goes up. It makes pixels of UVs, and posters of colours.
float snap_to_grid(float value, float spacing) {
	return floor(value / spacing + 0.5) * spacing;
}

vec2 snap_to_grid(vec2 value, float spacing) {
	return floor(value / spacing + 0.5) * spacing;
}

vec3 snap_to_grid(vec3 value, float spacing) {
	return floor(value / spacing + 0.5) * spacing;
}

// Repeats `uv` inside one cell of a grid of columns and rows, counted along the rows from 0.
// `margin` is the share of a cell that is left out on each side.
vec2 atlas_tile(vec2 uv, float index, vec2 grid, float margin) {
	float cell = clamp(floor(index + 0.5), 0.0, grid.x * grid.y - 1.0);
	float row = floor((cell + 0.5) / grid.x);
	return (vec2(cell - row * grid.x, row) + margin + fract(uv) * (1.0 - 2.0 * margin)) / grid;
}

// The rest are for the atlases of `plumbline bake atlas`: four cells by four, in each of which a tile
// goes on repeating for a sixteenth of its width on every side.

// The mip level that a tile needs. texture() would see the jump where `uv` wraps, and draw a seam.
float atlas_level(sampler2D tiles, vec2 uv) {
	float tile_size = float(textureSize(tiles, 0).x) / 4.5;
	vec2 across = dFdx(uv) * tile_size;
	vec2 down = dFdy(uv) * tile_size;
	return 0.5 * log2(max(max(dot(across, across), dot(down, down)), 1.0));
}

// Here a tile is eight texels wide and its border half a texel. The next level mixes cells.
float atlas_last_level(sampler2D tiles) {
	return floor(log2(float(textureSize(tiles, 0).x) / 36.0) + 0.5);
}

// texture() for one tile, which repeats with no seam and takes nothing from its neighbours.
vec4 atlas_texture(sampler2D tiles, vec2 uv, float index) {
	float safe_level = min(atlas_level(tiles, uv), atlas_last_level(tiles));
	return textureLod(tiles, atlas_tile(uv, index, vec2(4.0), 0.055555556), safe_level);
}
