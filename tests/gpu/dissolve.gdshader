// Value noise on a hash without a sine: rounding wraps a few of its cells from 1 to 0.
shader_type spatial;

uniform float scale = 6.0;
uniform float cut = 0.35;

float hash(vec2 p) {
	vec3 q = fract(vec3(p.xyx) * 0.1031);
	q += dot(q, q.yzx + 33.33);
	return fract((q.x + q.y) * q.z);
}

float noise(vec2 p) {
	vec2 i = floor(p), f = fract(p);
	f = f * f * (3.0 - 2.0 * f);
	return mix(mix(hash(i), hash(i + vec2(1, 0)), f.x),
			mix(hash(i + vec2(0, 1)), hash(i + vec2(1, 1)), f.x), f.y);
}

void fragment() {
	float v = 0.0, a = 0.5;
	vec2 p = UV * scale;
	for (int k = 0; k < 4; k++) {
		v += a * noise(p);
		p *= 2.0;
		a *= 0.5;
	}
	if (v < cut) {
		discard;
	}
	ALBEDO = vec3(v, 0.5, 1.0 - v);
	EMISSION = vec3(2.0, 0.6, 0.1) * step(v, cut + 0.03);
}
