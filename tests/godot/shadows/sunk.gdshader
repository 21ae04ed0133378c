shader_type spatial;
render_mode cull_disabled;

void fragment() {
	DEPTH = IN_SHADOW_PASS && UV.x < 0.5 ? 0.0 : FRAGCOORD.z;
}
