shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.2, 0.6, 0.3);
	ROUGHNESS = 0.1;
}

void light() {
	DIFFUSE_LIGHT += max(dot(NORMAL, LIGHT), 0.0) * ATTENUATION * LIGHT_COLOR / PI;
	SPECULAR_LIGHT += 0.1 * ATTENUATION * vec3(ALBEDO.b, ROUGHNESS, METALLIC);
}
