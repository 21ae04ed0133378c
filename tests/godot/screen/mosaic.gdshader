shader_type spatial;
render_mode unshaded;

uniform sampler2D screen : hint_screen_texture, filter_nearest;

void fragment() {
	ALBEDO = texelFetch(screen, ivec2(FRAGCOORD.xy) / 6 * 6, 0).gbr;
}
