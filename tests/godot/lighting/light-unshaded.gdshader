shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
}

void light() {
	DIFFUSE_LIGHT += vec3(1.0);
}
