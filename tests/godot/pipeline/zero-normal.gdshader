shader_type spatial;

uniform float zero = 0.0;

void fragment() {
	ALBEDO = vec3(0.6);
	EMISSION = vec3(0.2, 0.0, 0.0);
	NORMAL = vec3(zero);
}
