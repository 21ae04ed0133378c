shader_type spatial;

uniform float amount = 0.9;
uniform vec2 flow = vec2(1.0, 0.0);

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	METALLIC = 0.9;
	ROUGHNESS = 0.45;
	ANISOTROPY = amount;
	ANISOTROPY_FLOW = flow;
}
