shader_type spatial;

uniform vec3 tint : source_color = vec3(0.62, 0.44, 0.26);
uniform float boards = 9.0;

varying float age;

void vertex() {
	age = INSTANCE_CUSTOM.x;
}

void fragment() {
	float across = abs(fract(UV.x * boards) - 0.5);
	float seam = smoothstep(0.42, 0.5, across);
	ALBEDO = tint * (1.0 - age) * (1.0 - 0.6 * seam);
	ROUGHNESS = 0.7;
}
