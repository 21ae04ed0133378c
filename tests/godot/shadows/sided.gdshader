shader_type spatial;
render_mode cull_disabled;

void fragment() {
	if (IN_SHADOW_PASS && FRONT_FACING == (UV.x < 0.5)) {
		discard;
	}
}
