shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.0);
	LIGHT_VERTEX = VERTEX + vec3(3.0, 2.0, 1.0);
}

void light() {
	SPECULAR_LIGHT += (abs(VIEW) + ATTENUATION) * 0.1;
}
