shader_type spatial;
render_mode unshaded;

void vertex() {
	POINT_SIZE = 10.0 + 1.7 * float(VERTEX_ID);
}

void fragment() {
	ALBEDO = vec3(POINT_COORD, COLOR.b);
}
