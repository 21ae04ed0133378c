// The simple way to recolour, for comparison: the texture in grey, times the chosen colour.
shader_type spatial;

uniform vec3 color_1 : source_color;
uniform vec3 color_2 : source_color;
uniform vec3 color_3 : source_color;
uniform sampler2D sections;
uniform sampler2D picture : source_color;

// The luminances of the rug's base colours, so that each comes out as the colour chosen for it.
const vec3 BASES = vec3(0.0826, 0.0388, 0.3704);

void fragment() {
	vec3 shares = texture(sections, UV).rgb;
	vec3 texel = texture(picture, UV).rgb;
	vec3 greys = shares * dot(texel, vec3(0.2126, 0.7152, 0.0722)) / BASES;
	vec3 kept = texel * (1.0 - shares.r - shares.g - shares.b);
	ALBEDO = color_1 * greys.r + color_2 * greys.g + color_3 * greys.b + kept;
}
