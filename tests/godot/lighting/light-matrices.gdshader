shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.0);
}

void light() {
	vec3 world = (INV_VIEW_MATRIX * vec4(NORMAL, 0.0)).xyz;
	SPECULAR_LIGHT = abs(world * mat3(MODEL_MATRIX)) * 0.6;
	SPECULAR_LIGHT.r += 0.05 * PROJECTION_MATRIX[0][0] + 0.02 * VIEW_MATRIX[3].z + INV_PROJECTION_MATRIX[0][0] * 0.1;
}
