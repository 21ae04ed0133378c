shader_type spatial;
render_mode unshaded, cull_disabled;

void fragment() {
	ALBEDO = vec3(float(FRONT_FACING), NORMAL.z * 0.5 + 0.5, TANGENT.x * 0.3 + BINORMAL.y * 0.2 + 0.5);
}
