// Integers, bits, packing, comparisons and conversions.
shader_type spatial;
render_mode unshaded;

#include "show.gdshaderinc"

vec3 cell(int index, vec2 p, ivec2 k) {
	uvec2 u = uvec2(k) * 0x9E3779B9u;
	switch (index) {
		case 0: return show(k + k.yx * 3 - 7);
		case 1: return show(k * 0x40000001);
		case 2: return show((k * 7) / 3);
		case 3: return show(100 / (k + 5));
		case 4: return show((k + 4) % 3);
		case 5: return show((k + 40) % (k.yx + 5));
		case 6: return show(-k);
		case 7: return show(~k);
		case 8: return show(k << 29);
		case 9: return show((k * 1000) >> (k.yx + 4));
		case 10: return show(u >> 7u);
		case 11: return show(u << uvec2(k + 4));
		case 12: return show(ivec3(k.x & k.y, k.x | k.y, k.x ^ k.y));
		case 13: return show(u / 12345u);
		case 14: return show(u % uvec2(k + 5));
		case 15: return show(u * u.yx - 1u);
		case 16: ivec2 v = k; v += 3; v *= k; v -= k.yx; v /= 2; v <<= 3; v |= 1; v &= 0xFF; v ^= k; v >>= 1; return show(v);
		case 17: int i = k.x; int j = i++; int l = --i; j += i--; return show(ivec3(i, j, l));
		case 18: return show(abs(k));
		case 19: return show(sign(k));
		case 20: return show(ivec4(min(k, 1), max(k, k.yx)));
		case 21: return show(clamp(k, -2, 1));
		case 22: return show(uvec4(min(u, u.yx), max(u, 0x80000000u)));
		case 23: return show(clamp(u, 1000000000u, 3000000000u));
		case 24: return show(ivec2(p * 5.0));
		case 25: return show(uvec2(p * 1000.0 + 1000.1));
		case 26: return show(vec2(u) / 2147483648.0);
		case 27: return show(vec2(k) * 0.5);
		case 28: return show(bvec4(bvec2(k), bvec2(floor(p))));
		case 29: return show(vec3(float(k.x > 0), float(int(k.y < 0)), float(bool(u.x))));
		case 30: return show(floatBitsToInt(vec2(k) * 0.375 + 2.0));
		case 31: return show(floatBitsToUint(float(k.x) + 0.5));
		case 32: return show(intBitsToFloat(k * 0x200000 + 0x3F000000));
		case 33: return show(uintBitsToFloat(u >> 9u | uvec2(0x3F800000u)));
		case 34: return show(bitfieldExtract(ivec2(u), k.x + 4, k.y + 4));
		case 35: return show(bitfieldExtract(u, 20, 12));
		case 36: return show(bitfieldInsert(u, u.yx, k.x + 4, k.y + 4));
		case 37: return show(bitfieldReverse(u));
		case 38: return show(ivec4(bitCount(k), bitCount(ivec2(u))));
		case 39: return show(ivec4(findLSB(k), findMSB(k)));
		case 40: uvec2 at = findMSB(u >> 5u); return show(at);
		case 41: uvec2 carry; uvec2 sum = uaddCarry(u, u.yx, carry); return show(uvec4(sum, carry));
		case 42: uvec2 borrow; uvec2 rest = usubBorrow(u, u.yx, borrow); return show(uvec4(rest, borrow));
		case 43: uvec2 high, low; umulExtended(u, u.yx, high, low); return show(uvec4(high, low));
		case 44: ivec2 high, low; imulExtended(ivec2(u), k * 99991, high, low); return show(ivec4(high, low));
		case 45: return show(packHalf2x16(vec2(k) * 1.25 + 0.125));
		case 46: return show(packUnorm2x16(vec2(k) * 0.4));
		case 47: return show(packSnorm2x16(vec2(k) * 0.4));
		case 48: return show(packUnorm4x8(vec4(k.xyxy) * vec4(0.2, 0.4, -0.2, -0.4)));
		case 49: return show(packSnorm4x8(vec4(k.xyxy) * vec4(0.2, 0.4, -0.2, -0.4)));
		case 50: return show(unpackHalf2x16(u.x & 0xBFFFBFFFu | 0x38003800u));
		case 51: return show(2.0 * unpackUnorm2x16(u.x + u.y));
		case 52: return show(2.0 * unpackSnorm2x16(u.x + u.y));
		case 53: return show(unpackUnorm4x8(u.x + u.y));
		case 54: return show(unpackSnorm4x8(u.x + u.y));
		case 55: return show(bvec4(lessThan(k, k.yx), lessThanEqual(u, u.yx)));
		case 56: return show(bvec4(greaterThan(p, p.yx), greaterThanEqual(k, k.yx)));
		case 57: return show(bvec4(equal(k, k.yx), notEqual(bvec2(k), bvec2(k + 1))));
		case 58: return show(bvec4(any(bvec2(k)), all(bvec2(k)), not(bvec2(k))));
		case 59: return show(bvec4(k == k.yx, p != p, u.x < u.y, k.x >= k.y));
		case 60: vec2 odd = uintBitsToFloat(uvec2(0x7F800000u) + uvec2(k)); return show(bvec4(isnan(odd), isinf(odd)));
		case 61: return show(k.x + k.y * 2 << 1 & 29 | 64 ^ k.y);
		case 62: return show(k.x > 0 || k.y > 0 && k.x == -2 != k.y < 2);
		case 63: return show(ivec4(010, 0xFF, 0xFFFFFFFF, -2147483648) + k.x);
	}
	return vec3(0.0);
}

#include "cells.gdshaderinc"
