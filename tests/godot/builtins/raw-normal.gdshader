shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = vec3(abs(NORMAL.xy), (1.0 - length(NORMAL)) * 4.0);
}
