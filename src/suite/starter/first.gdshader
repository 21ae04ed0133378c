// Change something here, run the tests, and see what they say.
shader_type spatial;

uniform vec3 paint : source_color = vec3(0.8, 0.35, 0.2);
uniform float bands : hint_range(1.0, 32.0) = 6.0;
uniform float gloss : hint_range(0.0, 1.0) = 0.3;

void fragment() {
	float band = smoothstep(-0.2, 0.2, sin(UV.y * bands * TAU));
	ALBEDO = mix(paint, vec3(0.85), band);
	ROUGHNESS = 1.0 - gloss;
}
