shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	ROUGHNESS = 0.2;
	NORMAL = NORMAL * 3.0 + vec3(sin(UV * 50.0), 0.0);
}
