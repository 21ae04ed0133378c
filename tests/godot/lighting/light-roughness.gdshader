// light() sees the limited roughness and the mapped normal.
shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.0);
	ROUGHNESS = 0.1;
	NORMAL_MAP = vec3(0.5 + 0.3 * sin(UV * 60.0), 1.0);
}

void light() {
	SPECULAR_LIGHT = vec3(ROUGHNESS, NORMAL.xy * 0.5 + 0.5);
}
