shader_type spatial;

void fragment() {
	ALBEDO = vec3(UV * 2.0 - 1.0, 2.0);
	EMISSION = vec3(0.3, 0.3, -0.5);
}
