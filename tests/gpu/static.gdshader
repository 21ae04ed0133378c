shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = vec3(fract(sin(dot(FRAGCOORD.xy, vec2(12.9898, 78.233))) * 43758.5453));
}
