shader_type spatial;

void light() {
	DIFFUSE_LIGHT += LIGHT_COLOR / PI * vec3(ATTENUATION, 0.3 * (1.0 - ATTENUATION), 0.1) * 0.5;
}
