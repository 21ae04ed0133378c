shader_type spatial;
render_mode ambient_light_disabled;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	RADIANCE = vec4(0.9, 1.2, 1.5, 0.8);
	IRRADIANCE = vec4(1.0);
	METALLIC = 0.5;
}
