// A whole building on one box, with a window in each bay of each storey.
//
// The mesh is a unit box that stands on y = 0. An instance's COLOR is its walls' albedo, with the
// share of its lamps that burn in alpha. INSTANCE_CUSTOM has its size in metres, and then a whole
// number up to 255 that chooses its curtains.
//
// skyline.c and facade.lanes.c are the port.
shader_type spatial;

uniform vec3 glass_color : source_color = vec3(0.2, 0.26, 0.31);
uniform vec3 glow_color : source_color = vec3(1.0, 0.77, 0.5);
uniform float glow_energy : hint_range(0.0, 8.0) = 0.0;

varying vec2 cell;
varying flat vec3 wall;
varying flat float lamps;
varying flat float phase;

void vertex() {
	vec3 size = INSTANCE_CUSTOM.xyz;
	float along = abs(NORMAL.x) > 0.5 ? (VERTEX.z + 0.5) * size.z : (VERTEX.x + 0.5) * size.x;
	bool level = abs(NORMAL.y) > 0.5;
	// The bays start at the inner face of the corner's wall. A roof has no windows.
	cell = level ? vec2(0.0625) : vec2((along - 0.1875) * 0.5, VERTEX.y * size.y / 3.0);
	wall = level ? vec3(0.5, 0.47, 0.4) : COLOR.rgb;
	lamps = COLOR.a;
	phase = INSTANCE_CUSTOM.w;
}

// How much of a pixel a band covers, which is `share` of each cell. Once a pixel is about as large
// as a cell, that is the share itself.
float band(float at, float middle, float share, float blur) {
	float edge = clamp((0.5 * share - abs(fract(at) - middle)) / max(blur, 0.001) + 0.5, 0.0, 1.0);
	return mix(edge, share, clamp(4.0 * blur - 1.0, 0.0, 1.0));
}

// Every step is exact, so that near windows, which the CPU dims, agree.
float curtain(float column, float row) {
	float number = fract((column * 37.0 + row * 101.0 + phase) * 0.00390625) * 256.0;
	float open = fract(number * number * 0.0947265625);
	return open * step(0.4375, open) + 0.015625;
}

void fragment() {
	vec2 blur = fwidth(cell);
	float glass = band(cell.x, 0.5, 0.625, blur.x) * band(cell.y, 0.5416667, 0.5, blur.y);
	float spread = clamp(max(blur.x, blur.y) - 1.0, 0.0, 1.0);
	float glow = mix(curtain(floor(cell.x), floor(cell.y)), 0.42, spread) * glass * lamps;
	ALBEDO = mix(wall, glass_color, glass);
	ROUGHNESS = 0.9 - 0.65 * glass;
	EMISSION = glow_color * (glow_energy * glow);
}
