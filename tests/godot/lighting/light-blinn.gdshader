shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	ROUGHNESS = 0.3;
	METALLIC = 0.3;
}

void light() {
	vec3 arriving = LIGHT_COLOR * ATTENUATION / PI;
	DIFFUSE_LIGHT += arriving * max(dot(NORMAL, LIGHT), 0.0);
	float highlight = pow(max(dot(NORMAL, normalize(LIGHT + VIEW)), 0.0), 8.0 / ROUGHNESS);
	SPECULAR_LIGHT += arriving * highlight * SPECULAR_AMOUNT * ALBEDO * METALLIC;
}
