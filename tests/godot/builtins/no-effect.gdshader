// What needs bones, integer textures or subsurface scattering, where none of them is at work.
shader_type spatial;

uniform usampler2D unset;
uniform float strength = 0.0;

varying vec4 bones;

void vertex() {
	bones = BONE_WEIGHTS + vec4(BONE_INDICES);
}

void fragment() {
	float exponent = float(texelFetch(unset, ivec2(0), 0).r >> 23u);
	ALBEDO = vec3(exponent / 255.0, dot(bones, vec4(0.2)) + 0.1, step(0.5, fract(UV.x * 6.0)));
	SSS_STRENGTH = strength;
}
