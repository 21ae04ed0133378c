shader_type spatial;
render_mode cull_disabled;

void fragment() {
	ALBEDO = FRONT_FACING ? vec3(UV, FRAGCOORD.z) : vec3(FRAGCOORD.w);
}
