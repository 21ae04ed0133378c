shader_type spatial;
render_mode alpha_to_coverage;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	ALPHA = UV.x;
	ALPHA_SCISSOR_THRESHOLD = 0.3;
	ALPHA_ANTIALIASING_EDGE = 0.3;
	ALPHA_TEXTURE_COORDINATE = UV * 400.0;
}
