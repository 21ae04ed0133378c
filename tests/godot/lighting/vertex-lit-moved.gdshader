shader_type spatial;
render_mode vertex_lighting;

void vertex() {
	VERTEX *= 0.9;
	NORMAL = vec3(NORMAL.x, -NORMAL.y, NORMAL.z) * 2.0;
}

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
}
