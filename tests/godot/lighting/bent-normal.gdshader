shader_type spatial;

uniform float rough = 0.5;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	RADIANCE = vec4(0.9, 1.2, 1.5, 0.8);
	METALLIC = 1.0;
	ROUGHNESS = rough;
	AO = 0.3 + 0.6 * UV.y;
	BENT_NORMAL_MAP = vec3(0.7, 0.4, 1.0);
}
