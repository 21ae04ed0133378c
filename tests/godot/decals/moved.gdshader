shader_type spatial;

void fragment() {
	LIGHT_VERTEX = VERTEX + vec3(0.0, 0.05 * sin(UV.x * 30.0), 0.0);
	NORMAL_MAP = vec3(0.5 + 0.3 * sin(UV.y * 40.0), 0.5, 1.0);
	CLEARCOAT = 1.0;
	CLEARCOAT_ROUGHNESS = 0.4;
}
