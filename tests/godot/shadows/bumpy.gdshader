shader_type spatial;

void fragment() {
	NORMAL_MAP = vec3(0.5 + 0.35 * sin(UV * 150.0), 1.0);
}
