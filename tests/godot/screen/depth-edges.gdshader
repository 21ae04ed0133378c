shader_type spatial;
render_mode unshaded;

uniform sampler2D depths : hint_depth_texture, filter_nearest;

void fragment() {
	ivec2 at = ivec2(FRAGCOORD.xy);
	float step_down = texelFetch(depths, at, 0).r - texelFetch(depths, at + 2, 0).r;
	ALBEDO = vec3(0.3 + step_down * 300.0);
}
