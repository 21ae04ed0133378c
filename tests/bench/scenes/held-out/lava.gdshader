// Plates of crust with glowing seams, laid on from three sides.
shader_type spatial;

uniform sampler2D grain : hint_default_white, filter_linear_mipmap, repeat_enable;
uniform float plates = 2.5;

varying vec3 place;
varying vec3 facing;

vec2 scatter(vec2 cell) {
	uvec2 bits = uvec2(ivec2(cell) + 100) * uvec2(1597334673u, 3812015801u);
	bits = (bits.x ^ bits.y) * uvec2(1597334673u, 3812015801u);
	return vec2(bits >> 16u) / 65536.0;
}

// How much nearer the nearest plate's middle is than the next one's.
float seam(vec2 at) {
	float nearest = 9.0;
	float next = 9.0;
	for (int y = -1; y <= 1; y++) {
		for (int x = -1; x <= 1; x++) {
			vec2 cell = floor(at) + vec2(float(x), float(y));
			float away = distance(at, cell + scatter(cell));
			next = min(next, max(away, nearest));
			nearest = min(nearest, away);
		}
	}
	return next - nearest;
}

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = NORMAL;
}

void fragment() {
	vec3 shares = abs(facing) / dot(abs(facing), vec3(1.0));
	float rough = dot(shares, vec3(texture(grain, place.yz).r, texture(grain, place.xz).r, texture(grain, place.xy).r));
	float glow = 1.0 - smoothstep(0.0, 0.15, seam((place.xz + place.y) * plates) + 0.1 * rough - 0.04);
	ALBEDO = vec3(0.12, 0.1, 0.1) * (0.4 + rough);
	EMISSION = vec3(1.0, 0.25, 0.03) * glow * (1.5 + sin(TIME + place.x));
	ROUGHNESS = 0.4 + 0.5 * rough;
}
