// Each of these turns a result into a colour.

// From -2 to 2.
vec3 show(vec3 v) { return clamp(0.5 + 0.25 * v, 0.0, 1.0); }
vec3 show(float v) { return show(vec3(v)); }
vec3 show(vec2 v) { return show(vec3(v, 0.0)); }
vec3 show(vec4 v) { return show(v.xyz + v.w * vec3(0.5, -0.25, 0.75)); }
vec3 show(mat2 m) { return show(vec4(m[0], m[1])); }
vec3 show(mat3 m) { return show(m[0] + 0.7 * m[1].yzx - 0.4 * m[2].zxy); }
vec3 show(mat4 m) { return show(m[0] + 0.7 * m[1].yzwx - 0.4 * m[2].zwxy + 0.55 * m[3].wxyz); }

// Any bit changes the colour.
vec3 show(uint v) {
	v = (v ^ (v >> 16u)) * 0x7feb352du + 1u;
	v = (v ^ (v >> 15u)) * 0x846ca68bu;
	return vec3(float(v >> 24u), float(v >> 16u & 255u), float(v >> 8u & 255u)) / 255.0;
}
vec3 show(uvec4 v) { return show(v.x + 31u * v.y + 977u * v.z + 30011u * v.w); }
vec3 show(uvec3 v) { return show(uvec4(v, 0u)); }
vec3 show(uvec2 v) { return show(uvec4(v, 0u, 0u)); }
vec3 show(int v) { return show(uint(v)); }
vec3 show(ivec2 v) { return show(uvec2(v)); }
vec3 show(ivec3 v) { return show(uvec3(v)); }
vec3 show(ivec4 v) { return show(uvec4(v)); }
vec3 show(bvec4 v) { return show(uvec4(v)); }
vec3 show(bvec3 v) { return show(uvec3(v)); }
vec3 show(bvec2 v) { return show(uvec2(v)); }
vec3 show(bool v) { return show(uint(v)); }
