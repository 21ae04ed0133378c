shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	ROUGHNESS = 0.4;
	LIGHT_VERTEX = VERTEX + vec3(-2.0, 0.5 * sin(UV.y * 12.0), -0.5);
}
