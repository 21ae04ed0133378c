// Ground in four layers, each of three pictures. The first lookup displaces the others.
shader_type spatial;
render_mode unshaded;

uniform sampler2D tiles : source_color, filter_linear_mipmap, repeat_enable;
uniform sampler2D marks : filter_linear_mipmap, repeat_enable;
uniform sampler2DArray patterns : source_color, filter_linear_mipmap, repeat_enable;

void fragment() {
	vec2 at = UV * 9.0;
	vec3 sum = vec3(0.0);
	for (int i = 0; i < 4; i++) {
		vec4 mark = texture(marks, at * 1.3);
		vec2 moved = at + 0.002 * mark.ra;
		sum += texture(tiles, moved).rgb * texture(patterns, vec3(moved * 2.0, float(i))).g;
		sum += 0.2 * mark.rgb * mark.a;
		at = mat2(vec2(1.3, 0.75), vec2(-0.75, 1.3)) * at;
	}
	ALBEDO = 0.35 * sum;
}
