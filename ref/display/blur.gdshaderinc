// Stands in for the mipmaps that a viewport's texture lacks: eight taps, spread further apart the
// farther the surface is from the camera.

uniform sampler2D picture : source_color, filter_linear, repeat_disable, hint_default_black;
// The depth up to which the picture stays sharp.
uniform float blur_start : hint_range(0.0, 10.0) = 0.5;
// Texels of blur for each metre beyond it. A pixel's width is about right: the picture's texels to
// a metre, times 2 tan(fov / 2), over the screen's height in pixels.
uniform float blur_growth : hint_range(0.0, 16.0) = 2.0;
// Past this width the taps would show one by one.
uniform float blur_limit : hint_range(0.0, 64.0) = 24.0;

// In sixteenths of a square. No two share a row or a column, so an edge gets eight steps.
const vec2 BLUR_TAPS[8] = {
	vec2(1.0, -3.0), vec2(-1.0, 3.0), vec2(5.0, 1.0), vec2(-3.0, -5.0),
	vec2(-5.0, 5.0), vec2(-7.0, -1.0), vec2(3.0, 7.0), vec2(7.0, -7.0)
};

float blur_spread(float depth) {
	return min(max(depth - blur_start, 0.0) * blur_growth, blur_limit);
}

// The mean of a square of the picture, `spread` texels wide.
vec3 blur_picture(vec2 uv, float spread) {
	vec2 stride = spread * 0.0625 / vec2(textureSize(picture, 0));
	vec3 sum = vec3(0.0);
	for (int i = 0; i < 8; i++) {
		sum += texture(picture, uv + BLUR_TAPS[i] * stride).rgb;
	}
	return sum * 0.125;
}
