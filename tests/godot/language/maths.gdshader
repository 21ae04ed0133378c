// The built-in functions of floats.
shader_type spatial;
render_mode unshaded;

#include "show.gdshaderinc"

vec3 cell(int index, vec2 p, ivec2 k) {
	vec3 a = vec3(p, 0.3 - p.x * p.y);
	vec3 b = vec3(0.8 * p.y + 0.1, -0.6, p.x + 0.25);
	switch (index) {
		case 0: return show(radians(a * 100.0));
		case 1: return show(degrees(a * 0.03));
		case 2: return show(2.0 * sin(a * 7.0));
		case 3: return show(2.0 * cos(a * 7.0));
		case 4: return show(tan(a));
		case 5: return show(asin(p));
		case 6: return show(acos(p) - 1.5);
		case 7: return show(atan(a * 5.0));
		case 8: return show(0.6 * atan(a, b));
		case 9: return show(sinh(a * 1.4));
		case 10: return show(cosh(a * 1.5) - 2.0);
		case 11: return show(2.0 * tanh(a * 3.0));
		case 12: return show(asinh(a * 3.0));
		case 13: return show(acosh(2.1 + p));
		case 14: return show(atanh(p * 0.95));
		case 15: return show(pow(abs(a) + 0.1, b));
		case 16: return show(pow(p.x + 1.0, 2) - 2.0);
		case 17: return show(exp(a) - 1.5);
		case 18: return show(log(a + 1.1));
		case 19: return show(exp2(a * 2.0) - 2.0);
		case 20: return show(log2(a + 1.3));
		case 21: return show(2.0 * sqrt(abs(a)));
		case 22: return show(inversesqrt(a + 1.2));
		case 23: return show(2.0 * abs(a) - 1.0);
		case 24: return show(sign(vec3(vec2(k), p.x)));
		case 25: return show(floor(p * 2.0));
		case 26: return show(trunc(p * 2.5));
		case 27: return show(round(p * 2.0));
		case 28: return show(roundEven(vec2(k) * 0.5));
		case 29: return show(ceil(p * 2.0));
		case 30: return show(2.0 * fract(p * 2.0));
		case 31: return show(2.0 * mod(p * 2.0, 0.75));
		case 32: return show(2.0 * mod(p, vec2(-0.5, 0.375)));
		case 33: vec2 whole; vec2 part = modf(p * 2.0, whole); return show(vec4(part, whole));
		case 34: return show(2.0 * min(a, b));
		case 35: return show(2.0 * max(a, 0.1));
		case 36: return show(3.0 * clamp(a, -0.3, 0.5));
		case 37: return show(2.0 * clamp(a, b - 0.2, b + 0.4));
		case 38: return show(mix(a, b, 2.0 * p.x));
		case 39: return show(mix(a, b, a.zxy));
		case 40: return show(2.0 * mix(a, b, bvec3(k.x > 0, k.y > 0, false)));
		case 41: return show(step(0.1, a));
		case 42: return show(step(vec2(k), vec2(k.yx)));
		case 43: return show(2.0 * smoothstep(-0.5, 0.7, a));
		case 44: return show(2.0 * smoothstep(vec2(0.8, -1.0), vec2(-0.3, 0.2), p));
		case 45: return show(fma(a, b, a.zxy));
		case 46: ivec2 e = k; return show(ldexp(p, e));
		case 47: ivec2 e; vec2 m = frexp(p * 9.0, e); return show(vec4(m, vec2(e) * 0.3));
		case 48: return show(vec3(length(p.x), length(p), length(vec4(a, 0.5))));
		case 49: return show(vec2(distance(a, b), distance(p.x, p.y)));
		case 50: return show(vec3(dot(p.x, p.y), dot(a, b), dot(a.xyzx, b.zzyx)));
		case 51: return show(2.0 * cross(a, b));
		case 52: return show(2.0 * normalize(a));
		case 53: return show(vec3(normalize(p), normalize(p.x)));
		case 54: return show(reflect(a, normalize(b)));
		case 55: return show(2.0 * refract(normalize(a), normalize(b), 1.3));
		case 56: return show(faceforward(a, b, a.zxy));
		case 57: return show(dFdx(p * p.yx) * 30.0);
		case 58: return show(dFdy(a * a) * 15.0);
		case 59: return show(fwidth(sin(a * 3.0)) * 8.0);
		case 60: return show(vec2(dFdxFine(p.x * p.y), dFdyFine(p.x * p.y)) * 30.0);
		case 61: return show(vec2(dFdxCoarse(p.x * p.x), dFdyCoarse(p.y * p.y)) * 15.0);
		case 62: return show(vec2(fwidthFine(p.x * p.y), fwidthCoarse(p.x * p.x)) * 15.0);
		case 63: return show(vec3(PI, TAU, E) * 0.3 * p.x);
	}
	return vec3(0.0);
}

#include "cells.gdshaderinc"
