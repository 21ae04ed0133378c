shader_type spatial;
render_mode depth_prepass_alpha, cull_disabled;

uniform vec4 tint : source_color = vec4(0.9, 0.5, 0.2, 0.6);

void fragment() {
	ALBEDO = tint.rgb;
	ALPHA = fract(UV.y * 4.0) < 0.5 ? 1.0 : 0.4;
}
