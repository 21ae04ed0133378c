shader_type spatial;
render_mode unshaded;

uniform sampler2DArray layers : source_color;

void fragment() {
	ALBEDO = texture(layers, vec3(UV * vec2(8.0, 6.0), UV.y * 6.0 - 0.5)).rgb;
}
