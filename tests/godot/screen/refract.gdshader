shader_type spatial;
render_mode unshaded;

uniform sampler2D screen : hint_screen_texture, filter_linear;

void fragment() {
	ALBEDO = texture(screen, SCREEN_UV - NORMAL.xy * 0.05).rgb * vec3(1.0, 0.8, 0.6);
}
