shader_type spatial;
render_mode unshaded;

uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap;
uniform float level = 1.0;

void fragment() {
	ALBEDO = textureLod(screen, SCREEN_UV, level).rgb;
}
