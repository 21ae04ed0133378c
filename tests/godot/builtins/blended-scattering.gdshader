// Godot scatters no light in a transparent surface.
shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.9, 0.6, step(0.5, fract(UV.x * 6.0)));
	ALPHA = 0.9;
	SSS_STRENGTH = 1.0;
	SSS_TRANSMITTANCE_COLOR = vec4(1.0, 0.2, 0.1, 1.0);
}
