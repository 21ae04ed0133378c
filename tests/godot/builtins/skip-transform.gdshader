shader_type spatial;
render_mode skip_vertex_transform;

varying vec3 shown;

void vertex() {
	VERTEX = (MODELVIEW_MATRIX * vec4(VERTEX * 0.8, 1.0)).xyz;
	NORMAL = MODELVIEW_NORMAL_MATRIX * NORMAL.yxz;
	shown = vec3(0.7);
}

void fragment() {
	ALBEDO = shown;
}
