shader_type spatial;
render_mode unshaded;

global uniform float wind;

varying vec3 carried;

void vertex() {
	carried = vec3(CUSTOM0.x * CUSTOM3.w, CUSTOM1.y, CUSTOM2.x * CUSTOM2.w) * COLOR.rgb;
}

void fragment() {
	ALBEDO = carried + vec3(UV2, wind) * fract(TIME);
}
