shader_type spatial;
render_mode alpha_to_coverage;

void fragment() {
	ALPHA = abs(fract(UV.y * 2.0) - 0.5) * 2.0;
	ALPHA_SCISSOR_THRESHOLD = 0.3;
	ALPHA_ANTIALIASING_EDGE = 0.2;
	ALPHA_TEXTURE_COORDINATE = UV;
}
