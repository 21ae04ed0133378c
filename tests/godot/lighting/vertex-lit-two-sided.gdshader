shader_type spatial;
render_mode vertex_lighting, cull_disabled;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
}
