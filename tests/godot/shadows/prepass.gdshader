shader_type spatial;
render_mode depth_prepass_alpha;

void fragment() {
	ALPHA = UV.x * 0.3;
}
