// Value noise, warped by itself.
shader_type spatial;
render_mode unshaded;

uniform int octaves = 5;
uniform float zoom = 8.0;

float hash(vec2 cell) {
	vec3 q = fract(cell.xyx * 0.1031);
	q += dot(q, q.yzx + 33.33);
	return fract((q.x + q.y) * q.z);
}

float noise(vec2 at) {
	vec2 cell = floor(at);
	vec2 f = fract(at);
	f = f * f * (3.0 - 2.0 * f);
	return mix(
			mix(hash(cell), hash(cell + vec2(1.0, 0.0)), f.x),
			mix(hash(cell + vec2(0.0, 1.0)), hash(cell + vec2(1.0, 1.0)), f.x), f.y);
}

float layered(vec2 at) {
	float sum = 0.0;
	float weight = 0.5;
	for (int i = 0; i < octaves; i++) {
		sum += weight * noise(at);
		at = at * 2.02 + 7.0;
		weight *= 0.5;
	}
	return sum;
}

void fragment() {
	vec2 at = UV * zoom;
	vec2 warp = vec2(layered(at), layered(at + 5.2));
	ALBEDO = mix(vec3(0.1, 0.2, 0.4), vec3(0.9, 0.8, 0.6), layered(at + 4.0 * warp)) * (0.5 + warp.x);
}
