shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.0);
}

void light() {
	SPECULAR_LIGHT += SPECULAR_AMOUNT * (LIGHT_IS_DIRECTIONAL ? vec3(0.3, 0.0, 0.0) : vec3(0.0, 0.1, 0.0));
}
