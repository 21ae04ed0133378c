// Each light halves those before it.
shader_type spatial;

void light() {
	DIFFUSE_LIGHT = DIFFUSE_LIGHT * 0.5 + LIGHT_COLOR * 0.08;
}
