shader_type spatial;
render_mode world_vertex_coords;

varying vec3 shown;

void vertex() {
	VERTEX.y += 0.1 * sin(VERTEX.x * 9.0);
	shown = abs(NORMAL * 0.5 + TANGENT * 0.3 + BINORMAL * 0.2);
}

void fragment() {
	ALBEDO = shown;
}
