shader_type spatial;
render_mode cull_disabled;

void fragment() {
	if (length(fract(UV * 7.0) - 0.5) < 0.38) {
		discard;
	}
}
