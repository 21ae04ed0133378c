shader_type spatial;
render_mode unshaded;

varying vec3 shown;

void vertex() {
	shown = COLOR.rgb * 0.3 + vec3(UV2, 0.0) + INSTANCE_CUSTOM.rgb + vec3(CUSTOM0.w, CUSTOM1.x + CUSTOM2.w, CUSTOM3.y) * 0.2;
}

void fragment() {
	ALBEDO = shown;
}
