// Paints a scorch mark, another for each seed, with its opacity in alpha.
//
// For a Decal, draw it on a ColorRect in a SubViewport that has transparent_bg, and give the
// viewport's image to texture_albedo. scorch.c and scorch.lanes.c are the port.
shader_type canvas_item;
render_mode blend_disabled;

uniform float seed = 0.0;
uniform vec3 soot_color : source_color = vec3(0.04, 0.038, 0.038);
uniform vec3 singe_color : source_color = vec3(0.2, 0.14, 0.09);
uniform float smudge_strength : hint_range(0.0, 4.0) = 1.5;
uniform float core_radius : hint_range(0.05, 1.0) = 0.4;
uniform float rim_start : hint_range(0.0, 0.9) = 0.5;

// White noise; a smudge in each channel, which spreads from near the middle of the bottom edge and
// is black along all edges; and Perlin noise that tiles.
uniform sampler2D random_texture : filter_nearest;
uniform sampler2D smudge_texture : filter_linear_mipmap, repeat_disable;
uniform sampler2D noise_texture : filter_linear_mipmap, repeat_enable;

// Three random values. A fetch, unlike a filter, gives the same ones on every GPU.
vec3 pick(float stride) {
	ivec2 size = textureSize(random_texture, 0);
	vec2 at = fract(vec2(seed, seed * stride));
	return texelFetch(random_texture, min(ivec2(at * vec2(size)), size - 1), 0).rgb;
}

// Scales, turns and offsets the smudge. Each of the three keeps near its own third of the circle.
vec3 smudge(vec2 centered, vec3 random, float third) {
	float scale = 0.75 + 0.5 * random.x;
	float turn = (third + 1.4 * random.y) * 2.0943951;
	float offset = 0.45 + 0.1 * random.z;
	float across = centered.x * cos(turn) - centered.y * sin(turn);
	float outward = centered.x * sin(turn) + centered.y * cos(turn);
	return texture(smudge_texture, vec2(0.5 * across / scale + offset, 0.875 - 0.875 * outward / scale)).rgb;
}

void fragment() {
	vec3 first = pick(5.618034);
	vec3 second = pick(9.414214);
	vec3 third = pick(13.732051);
	vec2 centered = UV * 2.0 - 1.0;
	float radius = sqrt(centered.x * centered.x + centered.y * centered.y);
	float smudges = smudge(centered, first, 0.0).r + smudge(centered, second, 1.0).g + smudge(centered, third, 2.0).b;
	float noise = texture(noise_texture, UV + vec2(first.z, second.z)).r;
	float blobs = smoothstep(0.0, 1.0, 1.25 - radius / core_radius + 1.5 * (noise - 0.5));
	float rim = 1.0 - smoothstep(rim_start, 0.95, radius);
	float soot = smudges * smudge_strength * (0.4 + 1.2 * noise) + blobs;
	float clean = exp2(-3.5 * soot * rim);
	float scorch = 1.0 - clean;
	COLOR = vec4(mix(soot_color * (2.0 * noise), singe_color, sqrt(clean)), scorch);
}
