shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	ROUGHNESS = 0.4;
	AO = fract(UV.y * 3.0);
	AO_LIGHT_AFFECT = step(0.5, UV.x);
}
