shader_type spatial;
render_mode unshaded;

uniform sampler2D normals : hint_normal_roughness_texture, filter_nearest;

void fragment() {
	ALBEDO = texture(normals, SCREEN_UV).rgb * 0.5 + 0.25;
}
