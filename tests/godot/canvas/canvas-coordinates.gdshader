shader_type canvas_item;

void fragment() {
	COLOR = vec4(UV.x < 0.5 ? fract(FRAGCOORD.xy / 32.0) : VERTEX * SCREEN_PIXEL_SIZE, SCREEN_UV.y * REGION_RECT.z, 1.0);
}
