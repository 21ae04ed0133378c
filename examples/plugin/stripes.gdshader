shader_type spatial;

uniform float count = 8.0;

void fragment() {
	float stripe = step(0.5, fract(UV.x * count));
	ALBEDO = vec3(stripe);
}
