shader_type spatial;

varying vec3 shown;

void vertex() {
	shown = COLOR.rgb * COLOR.a * 0.5 + INSTANCE_CUSTOM.rgb * INSTANCE_CUSTOM.a;
}

void fragment() {
	ALBEDO = shown;
}
