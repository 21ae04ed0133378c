shader_type spatial;

void light() {
	if (LIGHT_IS_DIRECTIONAL) {
		DIFFUSE_LIGHT = LIGHT_COLOR * 0.3;
	}
}
