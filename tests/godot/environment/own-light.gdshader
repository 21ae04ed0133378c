shader_type spatial;

void fragment() {
	METALLIC = 0.5;
	ROUGHNESS = 0.25;
	RADIANCE = vec4(1.0, 0.3, 0.1, UV.y);
	IRRADIANCE = vec4(0.1, 0.6, 0.3, 0.5);
}
