shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.0);
}

void light() {
	SPECULAR_LIGHT = vec3(UV.x, SCREEN_UV.y, FRAGCOORD.x / VIEWPORT_SIZE.x);
}
