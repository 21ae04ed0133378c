// Structs, arrays, constants and the ways to pass them.
shader_type spatial;
render_mode unshaded;

#include "show.gdshaderinc"

struct Ray {
	vec3 origin;
	float reach;
	int id;
};

struct Fan {
	Ray rays[2];
	float[2] weights;
	mat2 turn;
};

const int count = 3;
const float diagonal = sqrt(2.0);
const float ramp[4] = {-1.5, -0.25, 0.5, 1.75};
const vec2 corners[] = {vec2(1.0, -2.0), vec2(-1.5, 0.5)};
const mat2 turn = mat2(vec2(cos(0.5), sin(0.5)), vec2(-sin(0.5), cos(0.5)));
const Ray first = Ray(vec3(1.0, -1.0, 0.5), 2.0, 7);

float[4] powers(float x) { return {1.0, x, x * x, x * x * x}; }
float sum(float v[4]) { return v[0] + v[1] + v[2] + v[3] - 2.0; }
void swap(inout float a, inout float b) { float kept = a; a = b; b = kept; }
void reverse(inout float v[4]) { swap(v[0], v[3]); swap(v[1], v[2]); }
float spoil(float x) { x *= -2.0; return x; }
void split(in vec2 v, out vec2 low, out vec2 high) { low = min(v, 0.0); high = max(v, 0.0); }
void stretch(inout Ray r) { r.origin *= r.reach; }
float kind(int x) { return -1.0; }
float kind(float x) { return 0.5; }
float kind(vec2 x) { return kind(x.x) + x.y; }
Fan fan(vec2 p) { return Fan({first, Ray(vec3(p, -1.0), -1.5, 1)}, {0.5, p.x}, mat2(p, p.yx)); }

vec3 cell(int index, vec2 p, ivec2 k) {
	switch (index) {
		case 0: return show(ramp[k.x & 3]);
		case 1: return show(corners[uint(k.y & 1)] * p);
		case 2: float v[] = {p.x, p.y, 1.0}; return show(v[(k.x + 4) % v.length()]);
		case 3: float v[4] = ramp; v[k.x & 3] = 2.0; return show(v[k.y & 3]);
		case 4: vec2 v[2] = vec2[2](p, -p); vec2 w[2]; w = v; v[0].x = 0.0; return show(vec4(v[0], w[0]));
		case 5: return show(sum(powers(p.x)));
		case 6: return show(powers(p.y)[k.x & 3]);
		case 7: float v[4] = powers(p.x); reverse(v); return show(v[k.y & 3]);
		case 8: Ray r = Ray(vec3(p, 1.0), 0.5, k.x); return show(r.origin * r.reach + float(r.id) * 0.2);
		case 9: Ray r = first; r.origin.yz = p; return show(r.origin);
		case 10: Fan f = fan(p); return show(f.rays[k.x & 1].origin * f.weights[k.y & 1]);
		case 11: Fan f = fan(p); f.rays[k.x & 1].origin[k.y & 1] = 2.0; return show(f.rays[0].origin - f.rays[1].origin);
		case 12: Ray r = k.x > k.y ? first : fan(p).rays[1]; return show(r.origin);
		case 13: Ray r = Ray(vec3(0.0), 0.5, k.x); Ray s = Ray(vec3(0.0), 0.5, k.y); bool same = r == s; return show(same);
		case 14: Fan f = fan(p); stretch(f.rays[k.x & 1]); return show(f.rays[1].origin);
		case 15: return show(fan(p).turn * p);
		case 16: float x = p.x; float y = p.y; swap(x, y); return show(vec2(x, y));
		case 17: vec3 v = vec3(p, 1.0); swap(v.z, v.x); return show(v);
		case 18: float v[4] = ramp; int i = k.x & 1; swap(v[i++], v[3]); return show(vec3(v[0], v[1], float(i)));
		case 19: float x = p.x; float y = spoil(x); return show(vec2(x, y));
		case 20: vec2 low, high; split(p, low, high); return show(vec4(low, high));
		case 21: return show(vec3(kind(1), kind(1.0), kind(p)));
		case 22: float x = p.x; { float x = 1.5; p.y *= x; }; return show(vec2(x, p.y));
		case 23: const float third = 1.0 / 3.0; const vec2 v = vec2(third, diagonal); return show(v * p);
		case 24: float v[count * 2 - 1]; return show(v.length());
		case 25: float v[4] = ramp; v = k.x > 0 ? v : powers(p.y); return show(v[2]);
		case 26: return show(turn * p);
		case 27: float input = p.x, filter = p.y, gl_half__ = 0.5; return show(vec3(input, filter, gl_half__));
		case 28: float mix = p.x; return show(mix);
		case 29: mat2 v[2] = {turn, mat2(p.x)}; return show(v[k.x & 1][k.y & 1]);
		case 30: bool v[2] = {k.x > 0, k.y > 0}; return show(v[k.x & 1]);
		case 31: float x, y; x = y = p.x; x += y *= 0.5; return show(vec2(x, y));
	}
	return vec3(0.0);
}

#include "cells.gdshaderinc"
