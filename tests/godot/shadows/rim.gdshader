shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.5);
	ROUGHNESS = 0.9;
	RIM = 0.4;
	BACKLIGHT = vec3(0.3, 0.1, 0.0);
}
