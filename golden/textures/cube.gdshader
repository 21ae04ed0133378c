shader_type spatial;
render_mode unshaded;

uniform samplerCube layers : source_color;

varying vec3 place;

void vertex() {
	place = VERTEX;
}

void fragment() {
	ALBEDO = texture(layers, place).rgb;
}
