shader_type spatial;
render_mode unshaded;

void vertex() {
	POSITION = vec4(VERTEX.x, -VERTEX.y, 1.0, 1.0);
}

void fragment() {
	ALBEDO = vec3(0.2, UV);
}
