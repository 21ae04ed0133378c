// Each vertex as a square that shows its POINT_COORD, larger towards the top.
shader_type spatial;
render_mode unshaded;

void vertex() {
	POINT_SIZE = mix(14.0, 1.0, UV.y);
}

void fragment() {
	ALBEDO = vec3(POINT_COORD, 0.5);
}
