// Between the extremes, the noise depends on the last bits of a driver's sine.
shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	ALPHA = step(0.5, fract(UV.x * 2.0));
	ALPHA_HASH_SCALE = 1.0;
}
