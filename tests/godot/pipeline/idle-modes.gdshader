shader_type spatial;
render_mode shadows_disabled, ensure_correct_normals, sss_mode_skin, blend_mix, depth_draw_opaque, cull_back;

void fragment() {
	ALBEDO = vec3(UV, 0.3);
}
