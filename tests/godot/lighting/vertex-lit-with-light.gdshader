shader_type spatial;
render_mode vertex_lighting, diffuse_toon, specular_toon;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	RIM = 1.0;
	NORMAL_MAP = vec3(0.9, 0.5, 1.0);
}

void light() {
	DIFFUSE_LIGHT += vec3(0.0, 1.0, 0.0);
}
