// Draws cell(index, p, k) in squares of 32 pixels, 8 to a row. Across a square, p runs from -1 to 1
// and k from -4 to 3.
void fragment() {
	ivec2 pixel = ivec2(FRAGCOORD.xy);
	vec2 p = (vec2(pixel % 32) + vec2(0.4, 0.7)) / 16.0 - 1.0;
	vec3 color = cell(pixel.x / 32 + 8 * (pixel.y / 32), p, pixel % 32 / 4 - 4);
	// Squaring nearly undoes the sRGB curve, so that every value is seen about equally well.
	ALBEDO = color * color;
}
