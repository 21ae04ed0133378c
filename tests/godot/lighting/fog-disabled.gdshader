shader_type spatial;
render_mode fog_disabled;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	FOG = vec4(0.2, 0.6, 0.9, UV.y);
}
