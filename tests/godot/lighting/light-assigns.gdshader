// The last light to run is the only one that shows.
shader_type spatial;

void light() {
	DIFFUSE_LIGHT = LIGHT_COLOR * ATTENUATION * (dot(NORMAL, LIGHT) + 1.0) * 0.2;
}
