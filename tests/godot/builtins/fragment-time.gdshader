shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = vec3(TIME * 0.3, EXPOSURE * 0.5, abs(PROJECTION_MATRIX[1][1] + 4.0) * 0.2);
}
