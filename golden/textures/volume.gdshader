shader_type spatial;
render_mode unshaded;

uniform sampler3D layers : source_color, filter_linear;

varying vec3 place;

void vertex() {
	place = VERTEX;
}

void fragment() {
	ALBEDO = texture(layers, place * 1.5).rgb;
}
