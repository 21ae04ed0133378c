shader_type spatial;
render_mode cull_disabled;

void fragment() {
	if (length(fract(UV * 3.0) - 0.5) < 0.3) {
		discard;
	}
}
