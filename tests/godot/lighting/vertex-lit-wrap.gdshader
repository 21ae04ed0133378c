shader_type spatial;
render_mode vertex_lighting, diffuse_lambert_wrap, specular_disabled;

void vertex() {
	ROUGHNESS = 0.5;
}

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
}
