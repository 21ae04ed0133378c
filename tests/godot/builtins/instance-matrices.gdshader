shader_type spatial;
render_mode unshaded;

varying vec2 own;

void vertex() {
	own = MODEL_MATRIX[3].xy;
}

void fragment() {
	ALBEDO = vec3(abs(own - MODEL_MATRIX[3].xy) + own * 0.1, fract(NODE_POSITION_WORLD.x));
}
