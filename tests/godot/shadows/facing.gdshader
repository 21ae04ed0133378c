shader_type spatial;
render_mode cull_disabled;

uniform bool to_main_camera;

void vertex() {
	mat4 camera = to_main_camera ? MAIN_CAM_INV_VIEW_MATRIX : INV_VIEW_MATRIX;
	MODELVIEW_MATRIX = VIEW_MATRIX * mat4(camera[0], camera[1], camera[2], MODEL_MATRIX[3]);
}
