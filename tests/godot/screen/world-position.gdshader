shader_type spatial;
render_mode unshaded;

uniform sampler2D depths : hint_depth_texture, filter_nearest;

void fragment() {
	vec4 view = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, texture(depths, SCREEN_UV).r, 1.0);
	ALBEDO = 0.5 + 0.5 * sin(clamp((INV_VIEW_MATRIX * view).xyz / view.w, -5.0, 5.0) * 4.0);
}
