// What GLSL leaves undefined, real shaders run into, and Godot on llvmpipe answers consistently.
shader_type spatial;
render_mode unshaded;

#include "show.gdshaderinc"

uniform float zero;
uniform int none;

vec3 cell(int index, vec2 p, ivec2 k) {
	float nan = zero / zero;
	switch (index) {
		case 0: return show(k * 7 % 3);
		case 1: return show(k * 7 % -3);
		case 2: return show(k / none);
		case 3: return show(k % none);
		case 4: return show(uvec2(k) / uint(none));
		case 5: return show(uvec2(k) % uint(none));
		case 6: return show(k << k.yx * 11);
		case 7: return show(k * 999 >> k.yx * 11);
		case 8: return show(pow(p, vec2(2.0)));
		case 9: return show(pow(p, vec2(3.0)));
		case 10: return show(pow(p, vec2(2.0 + zero)));
		case 11: return show(pow(p, vec2(2.5)));
		case 12: return show(pow(max(p, 0.0), vec2(zero)));
		case 13: return show(pow(p, vec2(zero)));
		case 14: return show(pow(p, vec2(5.0)));
		case 15: return show(pow(p, vec2(0.5)));
		case 16: return show(log(p));
		case 17: return show(inversesqrt(p));
		case 18: return show(asin(p * 2.0));
		case 19: return show(acos(p * 2.0));
		case 20: return show(normalize(vec3(zero)));
		case 21: return show(p / zero);
		case 22: return show(clamp(p, 0.5, zero));
		case 23: return show(mod(p, zero));
		case 24: return show(vec3(min(nan, 1.0), max(nan, 1.0), clamp(nan, 0.5, 1.0)));
		case 25: return show(vec3(step(nan, p.x), step(p.x, nan), sign(nan)));
		case 26: return show(mix(p, vec2(1.0 / zero), zero));
		case 27: return show(round(vec2(k) * 0.5));
		case 28: float total; for (int i = 0; i < k.x; i++) total += 0.5; return show(total);
		case 29: return show(uvec2(p * 5.0));
		case 30: return show(ivec2(p * 1e10));
		case 31: return show(int(nan));
	}
	return vec3(0.0);
}

#include "cells.gdshaderinc"
