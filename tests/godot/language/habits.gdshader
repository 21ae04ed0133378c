// The preprocessor, and where Godot's arithmetic is not what the text suggests.
shader_type spatial;
render_mode unshaded;

#include "show.gdshaderinc"

#define SUM(a, b) a + b
#define TWICE(x) (2.0 * (x))
#define JOIN(a, b) a ## b
// Godot puts in one argument after the other, so MINUS(b, a) is a - a.
#define MINUS(a, b) (a - b)
#define NEGATIVE -1.5
#define LEVEL 2
#define LONG(v) \
	(v.x /* inside */ * \
	v.y)

#if defined(NEGATIVE) && LEVEL * 2 < 3
const float chosen = 0.5;
#elif LEVEL & 3 == 2
#undef LEVEL
#ifndef LEVEL
const float chosen = -2.0;
#endif
#else
const float chosen = 1.0;
#endif

// Godot reads the uniform below in place of the parameter.
float scaled(float x, float gain) { return x * gain; }
uniform float gain = 1.5;

// Godot ignores the sign before a constant's name.
int signs(int n) {
	const int two = 2;
	switch (n) {
		case -two: return 1;
		case -1: return 2;
	}
	return 0;
}

// Godot ends the loop at the brace after `break`, so the statement below runs once.
int loop_in_case(ivec2 k) {
	int total = 0;
	switch (k.x & 1) {
		case 0:
			for (int i = 0; i < 4; i++) {
				total += 10;
				if (i == k.y) { break; }
				total++;
			}
	}
	return total;
}

vec3 cell(int index, vec2 p, ivec2 k) {
	switch (index) {
		case 0: return show(SUM(p.x, p.y) * 2.0);
		case 1: return show(TWICE(TWICE(p.x)));
		case 2: float JOIN(lo, cal) = p.y; return show(local);
		case 3: float a = 0.5, b = p.x; return show(MINUS(b, a));
		case 4: return show(chosen * p.x);
		case 5: return show(LONG(p));
		case 6: return show(float(CURRENT_RENDERER) * p.x);
		case 7: return show(vec3(1e-20, 1.26e-13, 3e-9) * vec3(1e20, 1e13, 5e8));
		case 8: return show(-(-p.x));
		case 9: return show(p.x * -NEGATIVE);
		case 10: return show(p.x * (-NEGATIVE));
		case 11: return show(k.x > 0 ? -1.5 : 1.0);
		case 12: return show(k.x > 0 ? -vec2(1.5, 0.5) : p);
		case 13: return show(k.x > 0 ? -p : -(-1.0) * p);
		case 14: return show(-(-p).x);
		case 15: return show(abs(-3) / 2.0 * p.x);
		case 16: return show(scaled(p.x, -2.0));
		case 17: return show(signs(k.x));
		case 18: return show(loop_in_case(k));
		case 19: return show(vec3(1., .5, 15E-1f) * p.x);
	}
	return vec3(0.0);
}

#include "cells.gdshaderinc"
