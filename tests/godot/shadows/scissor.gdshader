shader_type spatial;

void fragment() {
	ALPHA = abs(fract(UV.x * 3.0) - 0.5) * 2.0;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
}
