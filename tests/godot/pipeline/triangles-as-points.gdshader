shader_type spatial;
render_mode unshaded;

void vertex() {
	POINT_SIZE = 12.0;
}

void fragment() {
	ALBEDO = vec3(UV, POINT_COORD.y);
}
