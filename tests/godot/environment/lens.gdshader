shader_type spatial;
render_mode unshaded;

uniform sampler2D screen : hint_screen_texture, filter_linear;

void fragment() {
	ALBEDO = texture(screen, SCREEN_UV + NORMAL.xy * 0.1).rgb;
}
