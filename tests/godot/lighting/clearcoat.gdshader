shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	NORMAL_MAP = vec3(0.5 + 0.3 * sin(UV * 40.0), 1.0);
	CLEARCOAT = 8.0;
	CLEARCOAT_ROUGHNESS = 1.5 * UV.y + 0.5;
}
