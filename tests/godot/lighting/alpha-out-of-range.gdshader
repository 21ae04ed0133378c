shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	ALPHA = UV.x * 3.0 - 1.0;
}
