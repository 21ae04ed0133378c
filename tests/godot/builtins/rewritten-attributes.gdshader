shader_type spatial;
render_mode unshaded;

void vertex() {
	UV = UV.yx * 2.0;
	UV2 = VERTEX.xy;
	COLOR = vec4(NORMAL, 0.5);
}

void fragment() {
	ALBEDO = vec3(fract(UV.x), abs(UV2.y), COLOR.x * COLOR.a + 0.5);
}
