shader_type spatial;
render_mode unshaded;

uniform sampler2D depths : hint_depth_texture;

void fragment() {
	vec4 texel = texture(depths, SCREEN_UV + 0.0013);
	ALBEDO = vec3(texel.r * 60.0, texel.g + texel.b + 0.1, texel.a * 0.3);
}
