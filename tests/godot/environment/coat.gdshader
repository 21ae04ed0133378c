shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.1, 0.15, 0.6);
	ROUGHNESS = 0.5;
	CLEARCOAT = 1.0;
	CLEARCOAT_ROUGHNESS = UV.y;
}
