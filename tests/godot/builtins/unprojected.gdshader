shader_type spatial;
render_mode unshaded;

void fragment() {
	vec4 view = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, FRAGCOORD.z, 1.0);
	ALBEDO = abs(sin(view.xyz / view.w * 3.0));
}
