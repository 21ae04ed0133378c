shader_type spatial;
render_mode unshaded;

varying vec3 shown;

void vertex() {
	shown = vec3(float(VERTEX_ID) / 24.0, float(VERTEX_ID % 3) / 2.0, float(INSTANCE_ID));
}

void fragment() {
	ALBEDO = shown;
}
