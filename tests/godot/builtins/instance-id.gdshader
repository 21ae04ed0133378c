shader_type spatial;
render_mode unshaded;

varying vec3 shown;

void vertex() {
	shown = vec3(float(INSTANCE_ID) / 3.0, fract(NODE_POSITION_WORLD.xy));
}

void fragment() {
	ALBEDO = shown;
}
