// Drivers dither an alpha that lies between two counts of samples, so this gives none.
shader_type spatial;
render_mode alpha_to_coverage_and_one;

uniform float steps = 1.0;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	ALPHA = round(UV.x * steps) / steps;
}
