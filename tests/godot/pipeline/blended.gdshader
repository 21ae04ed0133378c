shader_type spatial;

uniform vec4 tint : source_color = vec4(0.9, 0.5, 0.2, 0.6);

void fragment() {
	ALBEDO = tint.rgb;
	ALPHA = tint.a;
}
