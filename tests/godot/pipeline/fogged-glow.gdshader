shader_type spatial;
render_mode unshaded, blend_add;

void fragment() {
	ALBEDO = vec3(0.6, 0.2, 0.1);
	ALPHA = UV.x;
	FOG = vec4(0.1, 0.9, 0.3, UV.y * 1.5);
}
