shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	RADIANCE = vec4(0.9, 1.2, 1.5, 0.8);
	IRRADIANCE = vec4(0.1, 0.9, 0.6, UV.y);
	AO = 0.7;
}
