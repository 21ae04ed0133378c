// Cuts round holes, through which the far side shows in another colour.
shader_type spatial;
render_mode cull_disabled;

void fragment() {
	if (length(fract(UV * vec2(12.0, 6.0)) - 0.5) < 0.36) {
		discard;
	}
	ALBEDO = FRONT_FACING ? vec3(0.9, 0.6, 0.2) : vec3(0.1, 0.3, 0.8);
}
