shader_type spatial;
render_mode unshaded, blend_mul;

void fragment() {
	ALBEDO = vec3(UV * 4.0 - 1.0, 0.5);
}
