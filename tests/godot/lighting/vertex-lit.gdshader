shader_type spatial;
render_mode vertex_lighting;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	ROUGHNESS = 0.2;
}
