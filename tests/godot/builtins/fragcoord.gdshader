shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = vec3(fract(FRAGCOORD.xy / 16.0), FRAGCOORD.z * 60.0 + FRAGCOORD.w);
}
