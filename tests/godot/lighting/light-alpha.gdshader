shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
}

void light() {
	DIFFUSE_LIGHT += LIGHT_COLOR * ATTENUATION * 0.1;
	ALPHA *= 1.0 - 0.5 * max(dot(NORMAL, LIGHT), 0.0);
}
