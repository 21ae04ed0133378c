shader_type spatial;
render_mode unshaded;

uniform float zero = 0.0;

void fragment() {
	ALBEDO = vec3(zero / zero, UV);
}
