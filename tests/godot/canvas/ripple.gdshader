shader_type canvas_item;

void fragment() {
	COLOR = texture(TEXTURE, UV + sin(UV.yx * 20.0 + TIME) * TEXTURE_PIXEL_SIZE * 6.0);
}
