shader_type spatial;

uniform sampler2D depths : hint_depth_texture, filter_nearest;

void fragment() {
	vec4 view = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, texture(depths, SCREEN_UV).r, 1.0);
	ALBEDO = vec3(0.2, 0.5, 0.9);
	ALPHA = clamp((VERTEX.z - view.z / view.w) * 0.6, 0.0, 1.0);
}
