// A puff that faces the camera, worn away by two drifting layers of noise.
shader_type spatial;
render_mode unshaded, depth_draw_never;

uniform sampler2D noise : hint_default_white, filter_linear_mipmap, repeat_enable;

varying float phase;

void vertex() {
	phase = MODEL_MATRIX[3].y;
	mat4 facing = mat4(INV_VIEW_MATRIX[0], INV_VIEW_MATRIX[1], INV_VIEW_MATRIX[2], MODEL_MATRIX[3]);
	MODELVIEW_MATRIX = VIEW_MATRIX * facing;
	VERTEX *= 0.6 + 0.4 * phase;
}

void fragment() {
	float coarse = texture(noise, UV * 0.5 + vec2(phase, 0.1 * TIME)).r;
	float fine = texture(noise, UV * 1.3 + vec2(0.2 * coarse, phase + 0.23 * TIME)).r;
	float edge = 1.0 - smoothstep(0.1, 0.5, length(UV - 0.5));
	ALBEDO = mix(vec3(1.0, 0.45, 0.1), vec3(0.25), clamp(phase * 0.6 + fine - 0.5, 0.0, 1.0));
	ALPHA = edge * coarse * fine;
}
