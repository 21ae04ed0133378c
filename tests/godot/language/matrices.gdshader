// Matrices, constructors and swizzles.
shader_type spatial;
render_mode unshaded;

#include "show.gdshaderinc"

vec3 cell(int index, vec2 p, ivec2 k) {
	vec3 a = vec3(p, 0.3 - p.x * p.y);
	vec3 b = vec3(0.8 * p.y + 0.1, -0.6, p.x + 0.25);
	mat2 m2 = mat2(p, vec2(0.3, -0.9));
	mat3 m3 = mat3(a, b, vec3(0.2, 0.9, -0.4));
	mat4 m4 = mat4(vec4(a, 0.2), vec4(0.7, b), vec4(b.yz, p), vec4(0.1, -0.8, 0.5, 1.0));
	switch (index) {
		case 0: return show(m2 * p);
		case 1: return show(p * m2);
		case 2: return show(m3 * a);
		case 3: return show(a * m3);
		case 4: return show(m4 * vec4(a, 1.0));
		case 5: return show(vec4(b, -1.0) * m4);
		case 6: return show(m2 * transpose(m2) * 0.5);
		case 7: return show(m3 * mat3(b, a, b.zxy));
		case 8: return show(m4 * m4 * 0.3);
		case 9: return show(m3 + mat3(b, a, b) - 0.5);
		case 10: return show(1.0 - m2 / 2.0);
		case 11: return show(m2 / mat2(vec2(1.0, 2.0), vec2(-3.0, 0.8)));
		case 12: return show(matrixCompMult(m3, transpose(m3)));
		case 13: return show(outerProduct(p, b.xy));
		case 14: return show(outerProduct(a, b));
		case 15: return show(outerProduct(vec4(a, 1.0), vec4(0.5, b)));
		case 16: return show(transpose(m4));
		case 17: return show(vec3(determinant(m2), determinant(m3), determinant(m4)));
		case 18: return show(3.0 * inverse(m2 + mat2(2.5)));
		case 19: return show(4.0 * inverse(m3 + mat3(3.0)));
		case 20: return show(4.0 * inverse(m4 + mat4(4.0)));
		case 21: return show(mat3(m4));
		case 22: return show(mat4(m2));
		case 23: return show(mat2(m3));
		case 24: return show(mat3(p.x));
		case 25: vec3 v = a; v *= m3; return show(v);
		case 26: mat2 m = m2; m *= mat2(b.xy, a.zx); m += 0.25; return show(m);
		case 27: mat3 m = m3; m[1] = b.zyx; m[2].y = 1.5; m[0][2] -= 1.0; return show(m);
		case 28: return show(m4[k.x & 3]);
		case 29: return show(m4[k.x & 3][k.y & 3]);
		case 30: mat4 m = m4; m[k.x & 3][k.y & 3] = -2.0; return show(m);
		case 31: return show(bvec2(m2 == m2, mat2(float(k.x)) != mat2(float(k.y))));
		case 32: return show(vec4(p.x, b.yz, 1));
		case 33: return show(vec4(b.z, a));
		case 34: return show(a.zyx.yxx + b.bgr - a.ptp);
		case 35: vec4 v = vec4(0.0); v.wx = p; v.zy += b.xz; return show(v);
		case 36: vec3 v = a; v.xyz = v.zxy; return show(v);
		case 37: vec3 v = a; v.zx.y = 2.0; return show(v);
		case 38: vec4 v = vec4(a, 1.0); v[k.x & 3] = v[k.y & 3] - 1.0; return show(v);
		case 39: vec2 v = p; v++; vec2 w = v--; --v; return show(vec4(v, w));
	}
	return vec3(0.0);
}

#include "cells.gdshaderinc"
