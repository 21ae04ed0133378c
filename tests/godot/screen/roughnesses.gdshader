shader_type spatial;
render_mode unshaded;

uniform sampler2D normals : hint_normal_roughness_texture, filter_nearest;

void fragment() {
	ALBEDO = vec3(texture(normals, SCREEN_UV).a);
}
