shader_type spatial;
render_mode unshaded;

void vertex() {
	POSITION = vec4(VERTEX.xy * 1.6, 0.5, 1.0);
}

void fragment() {
	ALBEDO = vec3(UV, FRAGCOORD.z);
}
