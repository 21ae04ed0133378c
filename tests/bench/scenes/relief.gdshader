// Stone in relief, found by stepping through a height map.
shader_type spatial;

uniform sampler2D heights : hint_default_white, filter_linear, repeat_enable;
uniform float depth = 0.04;
uniform int slices = 12;

float sunk(vec2 at) {
	return 1.0 - textureLod(heights, at, 0.0).r;
}

void fragment() {
	vec3 eye = normalize(vec3(dot(VIEW, TANGENT), -dot(VIEW, BINORMAL), dot(VIEW, NORMAL)));
	vec2 stride = eye.xy / max(eye.z, 0.3) * depth / float(slices);
	vec2 at = UV * 2.0;
	float level = 0.0;
	for (int i = 0; i < slices && level < sunk(at); i++) {
		at -= stride;
		level += 1.0 / float(slices);
	}
	float here = sunk(at);
	vec2 slope = vec2(sunk(at + vec2(0.004, 0.0)), sunk(at - vec2(0.0, 0.004))) - here;
	NORMAL_MAP = normalize(vec3(8.0 * slope, 1.0)) * 0.5 + 0.5;
	ALBEDO = mix(vec3(0.7, 0.62, 0.5), vec3(0.2, 0.18, 0.15), here);
	ROUGHNESS = 0.7;
}
