shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = vec3(exp2(UV.x * 40.0 - 8.0), 0.2, UV.y);
}
