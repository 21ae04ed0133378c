shader_type spatial;
render_mode unshaded;
stencil_mode write_depth_fail, 2;

uniform vec4 tint : source_color = vec4(0.9, 0.5, 0.2, 0.6);

void fragment() {
	ALBEDO = tint.rgb;
	ALPHA = 1.0;
}
