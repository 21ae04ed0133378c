shader_type spatial;
render_mode vertex_lighting;

void vertex() {
	ROUGHNESS = 0.75;
}

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	METALLIC = 0.7;
}
