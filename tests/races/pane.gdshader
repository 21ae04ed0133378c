shader_type spatial;

uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap;

void fragment() {
	ALBEDO = texture(screen, SCREEN_UV).rgb * UV.x;
}
