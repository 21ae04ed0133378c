shader_type spatial;
render_mode unshaded, particle_trails;

void fragment() {
	ALBEDO = vec3(UV, 0.3);
}
