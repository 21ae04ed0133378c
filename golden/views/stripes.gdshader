// A leaf-like cut-out with a texture of its own, so that the views meet a loaded shader too.
shader_type spatial;
render_mode cull_disabled;

uniform sampler2D card : source_color, filter_linear_mipmap;

void fragment() {
	float stripe = fract(UV.x * 4.0);
	ALBEDO = texture(card, UV).rgb;
	if (stripe > 0.7) {
		discard;
	}
}
