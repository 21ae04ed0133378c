shader_type spatial;

uniform float metal = 1.0;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	RADIANCE = vec4(0.9, 1.2, 1.5, 0.8);
	METALLIC = metal;
	ROUGHNESS = UV.y;
}
