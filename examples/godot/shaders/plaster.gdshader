shader_type spatial;

uniform vec3 paint : source_color = vec3(0.5);
uniform float dado_height = 0.9;
instance uniform float damp = 0.0;

void fragment() {
	float painted = 1.0 - smoothstep(dado_height - 0.01, dado_height + 0.01, UV.y);
	float tide = 0.5 + 0.15 * sin(3.0 * UV.x + 2.0 * UV2.x);
	float wet = damp * (1.0 - smoothstep(0.0, 3.0 * tide, UV.y));
	ALBEDO = mix(vec3(0.75, 0.72, 0.62), paint, painted) * (1.0 - 0.8 * wet);
	ROUGHNESS = mix(0.9, 0.5, painted);
}
