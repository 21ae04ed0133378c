shader_type canvas_item;

varying float shade;

void vertex() {
	VERTEX = VERTEX * 0.7 + vec2(VERTEX.y * 0.3, 10.0);
	UV *= 1.5;
	COLOR = vec4(1.0, 0.9, 0.5, 0.8);
	shade = UV.x;
}

void fragment() {
	COLOR.g *= shade;
}
