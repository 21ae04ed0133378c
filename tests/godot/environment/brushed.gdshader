shader_type spatial;

void fragment() {
	METALLIC = 1.0;
	ROUGHNESS = 0.35;
	ANISOTROPY = UV.y > 0.5 ? 0.8 : -0.6;
	ANISOTROPY_FLOW = vec2(0.8, 0.6);
}
