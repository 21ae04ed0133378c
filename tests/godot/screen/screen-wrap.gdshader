shader_type spatial;
render_mode unshaded;

uniform sampler2D screen : hint_screen_texture, filter_linear, repeat_enable;

void fragment() {
	ALBEDO = texture(screen, UV * 0.4 + 0.8).rgb;
}
