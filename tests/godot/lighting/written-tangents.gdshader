shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	TANGENT = vec3(0.0, 2.0, 0.0);
	BINORMAL = vec3(-1.0, 0.0, 0.0);
	NORMAL_MAP = vec3(UV, 0.0);
	NORMAL_MAP_DEPTH = 0.7;
}
