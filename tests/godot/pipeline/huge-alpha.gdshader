shader_type spatial;
render_mode unshaded, blend_add;

void fragment() {
	ALBEDO = vec3(0.3, 0.1, 0.05);
	ALPHA = UV.x * 8.0 - 2.0;
}
