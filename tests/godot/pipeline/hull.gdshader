shader_type spatial;
render_mode unshaded, cull_front;

uniform vec4 tint : source_color = vec4(0.9, 0.5, 0.2, 0.6);

void vertex() {
	VERTEX += NORMAL * 0.08;
}

void fragment() {
	ALBEDO = tint.rgb;
}
