shader_type canvas_item;

uniform sampler2D screen : hint_screen_texture, filter_linear;

void fragment() {
	COLOR = vec4(textureLod(screen, SCREEN_UV, 0.0).bgr * COLOR.rgb, 1.0);
}
