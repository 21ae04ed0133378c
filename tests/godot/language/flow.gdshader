// Branches, loops and switches whose lanes disagree, and discard.
shader_type spatial;
render_mode unshaded;

#include "show.gdshaderinc"

int escape(vec2 p) {
	vec2 z = vec2(0.0);
	int i = 0;
	for (; i < 12 && dot(z, z) < 4.0; i++) {
		z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + p;
	}
	return i;
}

int collatz(int n) {
	int steps = 0;
	while (n != 1) {
		n = n % 2 == 0 ? n / 2 : 3 * n + 1;
		steps++;
	}
	return steps;
}

int at_least_once(ivec2 k) {
	int total = 0;
	do {
		if (k.x == k.y) continue;
		total = total * 3 + k.x;
	} while (++k.x < 2);
	return total;
}

int nested(ivec2 k) {
	int total = 0;
	for (int i = -4, n = 0; i < 4; i++, n += 2) {
		if (i == k.x) continue;
		for (int j = -4;; j++) {
			if (j >= k.y) break;
			if (i * j == 6) return -total;
			total += n ^ j;
		}
		if (total > 90) break;
	}
	return total;
}

int falls(int n) {
	const int two = 2;
	int total = 0;
	switch (n) {
		case -3:
		case -1: total += 1;
		case 0: total += 10; break;
		default: total = 500; break;
		case two: { total += 100; }
		case 3: return total + 1000;
	}
	return total;
}

int switch_in_loop(ivec2 k) {
	int total = 0;
	for (int i = 0; i < k.x + 4; i++) {
		switch (uint(i + k.y) & 3u) {
			case 0u: if (i > 3) break; total += 7; break;
			case 1u: for (int j = 0; j < i; j++) total++;
			case 2u: total *= 2; break;
		}
		total++;
	}
	return total;
}

bool counted(inout int calls, bool result) {
	calls = calls * 2 + 1;
	return result;
}

void early(ivec2 k, inout int total) {
	total = 1;
	if (k.x < -2) {
		return;
	} else if (k.y < 0) {
		total = 2;
		if (k.x == 1) return;
	} else
		total = 3;
	total *= 5;
}

float march(vec2 p) {
	float depth = 0.0;
	for (float t = 0.0; t < 1.0; t += 0.125) {
		float gap = length(vec3(p, depth - 1.0)) - 0.8;
		if (gap < 0.0) { break; }
		depth += 0.5 * gap;
	}
	return min(depth, 2.0);
}

int carried(ivec2 k) {
	int a = 0, b = 1;
	while (true) {
		int next = a + b;
		a = b;
		b = next;
		if (k.x++ >= k.y) return a;
	}
	return -1;
}

int sorted(ivec2 k) {
	int v[5] = {k.x, 1, k.y, -2, k.x * k.y};
	for (int i = 1; i < v.length(); i++) {
		for (int j = i; j > 0 && v[j - 1] > v[j]; j--) {
			int kept = v[j];
			v[j] = v[j - 1];
			v[j - 1] = kept;
		}
	}
	return v[1] * 100 + v[3];
}

float cut(vec2 p) {
	if (length(p) < 0.6) {
		discard;
	}
	return p.x;
}

float cut_in_loop(ivec2 k) {
	for (int i = 0; i < k.x; i++) {
		if (i == k.y) discard;
	}
	return 1.0;
}

vec3 cell(int index, vec2 p, ivec2 k) {
	switch (index) {
		case 0: return show(escape(vec2(k) * 0.3125));
		case 1: return show(collatz(k.x + 8 * k.y + 37));
		case 2: return show(at_least_once(k));
		case 3: return show(nested(k));
		case 4: return show(falls(k.x));
		case 5: return show(switch_in_loop(k));
		case 6: int calls = 0; bool both = counted(calls, k.x > 0) && counted(calls, k.y > 0); return show(ivec2(calls, int(both)));
		case 7: int calls = 0; bool any_one = k.x > 0 || counted(calls, k.y > 0); return show(ivec2(calls, int(any_one)));
		case 8: int a = 0, b = 0; int c = k.x > k.y ? a++ : --b; return show(ivec3(a, b, c));
		case 9: int total = 0; early(k, total); return show(total);
		case 10: return show(march(p));
		case 11: return show(carried(k));
		case 12: return show(sorted(k));
		case 13: return show(cut(p));
		case 14: return show(cut_in_loop(k));
		case 15: return show(k.x < -1 ? k.y < 0 ? 1 : 2 : k.x < 2 ? 3 : 4);
	}
	return vec3(0.0);
}

#include "cells.gdshaderinc"
