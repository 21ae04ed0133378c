// Hashes of floats, which magnify the last bit of every operation in them.
shader_type spatial;
render_mode unshaded;

#include "show.gdshaderinc"

vec3 cell(int index, vec2 p, ivec2 k) {
	vec2 q = floor(p * 8.0) + vec2(3.0, 11.0);
	vec3 r = vec3(q, float(k.x - k.y));
	switch (index) {
		case 0: return show(4.0 * fract(sin(q.x * 127.1 + q.y) * 43758.5453) - 2.0);
		case 1: return show(4.0 * fract(sin(dot(q, vec2(127.1, 311.7))) * 43758.5453) - 2.0);
		case 2: return show(4.0 * fract(sin(dot(q, vec2(12.9898, 78.233))) * 43758.5453) - 2.0);
		case 3: return show(4.0 * fract(sin(dot(r, vec3(127.1, 311.7, 74.7))) * 43758.5453) - 2.0);
		case 4: return show(4.0 * fract(sin(dot(vec4(r, q.x + 1.0), vec4(12.9898, 78.233, 45.164, 94.673))) * 43758.5453) - 2.0);
		case 5: return show(4.0 * fract(sin(q * mat2(vec2(127.1, 311.7), vec2(269.5, 183.3))) * 43758.5453) - 2.0);
		case 6: return show(4.0 * fract(sin(mat2(vec2(127.1, 311.7), vec2(269.5, 183.3)) * q) * 43758.5453) - 2.0);
		case 7: return show(4.0 * fract(cos(q.x * 41.3 + q.y * 289.1) * 45758.5453) - 2.0);
		case 8: return show(4.0 * fract(sin(dot(q + vec2(1.0, 0.0), vec2(127.1, 311.7))) * 43758.5453) - 2.0);
		case 9: return show(4.0 * fract(sin(dot(q * 0.37 + 5.2, vec2(12.9898, 78.233))) * 43758.5453) - 2.0);
		case 10: return show(4.0 * fract(sin(q.x * 12.9898 + q.y * 78.233 + r.z * 37.719) * 43758.5453) - 2.0);
		case 11: return show(4.0 * fract(sin(mod(dot(q, vec2(12.9898, 78.233)), 3.14)) * 43758.5453) - 2.0);
		case 12: return show(4.0 * fract(sin(dot(q / 7.0, vec2(12.9898, 78.233))) * 43758.5453) - 2.0);
		case 13: return show(4.0 * fract(sin(mat3(vec3(127.1, 311.7, 74.7), vec3(269.5, 183.3, 246.1), vec3(113.5, 271.9, 124.6)) * r) * 43758.5453) - 2.0);
		case 14: return show(4.0 * fract(sin((q.x * 1e2 + q.y * 1e4 + 1475.4526) * 1e-4) * 1e6) - 2.0);
		case 15: return show(4.0 * fract(1e4 * sin(17.0 * q.x + q.y * 0.1) * (0.1 + abs(sin(q.y * 13.0 + q.x)))) - 2.0);
		case 16: vec3 h = fract(q.xyx * 0.1031); h += dot(h, h.yzx + 33.33); return show(4.0 * fract((h.x + h.y) * h.z) - 2.0);
		case 17: vec3 h = fract(r * vec3(0.1031, 0.103, 0.0973)); h += dot(h, h.yxz + 33.33); return show(4.0 * fract((h.xxy + h.yxx) * h.zyx) - 2.0);
		case 18: vec2 h = fract(q * vec2(123.34, 456.21)); h += dot(h, h + 45.32); return show(4.0 * fract(h.x * h.y) - 2.0);
		case 19: vec3 h = fract(r * 0.3183099 + 0.1) * 17.0; return show(4.0 * fract(h.x * h.y * h.z * (h.x + h.y + h.z)) - 2.0);
		case 20: return show(4.0 * fract(52.9829189 * fract(dot(q * 9.0, vec2(0.06711056, 0.00583715)))) - 2.0);
		case 21: vec3 h = mod(r * 7.0, 289.0); return show(4.0 * mod((h * 34.0 + 1.0) * h, 289.0) / 289.0 - 2.0);
		case 22: vec3 h = r * 289.0; return show(4.0 * (h - floor(h * (1.0 / 289.0)) * 289.0) / 289.0 - 2.0);
		case 23: vec2 h = fract(q * vec2(0.11369, 0.1031)); h += dot(h, h.yx + 19.13); return show(4.0 * fract(h.x * h.y * 47.57) - 2.0);
	}
	return vec3(0.0);
}

#include "cells.gdshaderinc"
