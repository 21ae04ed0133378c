shader_type spatial;

void fragment() {
	BACKLIGHT = vec3(0.1, 0.5, 0.3);
	AO = UV.y;
	AO_LIGHT_AFFECT = 1.0;
	RIM = 1.0;
}

void light() {
	DIFFUSE_LIGHT += BACKLIGHT * ATTENUATION * 0.4;
	SPECULAR_LIGHT += vec3(0.05, 0.0, 0.0);
}
