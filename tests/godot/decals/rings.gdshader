// It mixes, so a transparent viewport holds its colour multiplied by its alpha.
shader_type canvas_item;

void fragment() {
	if (UV.x > 0.8) {
		discard;
	}
	COLOR *= vec4(1.0, UV, 0.5 + 0.5 * sin(20.0 * length(UV - 0.5) + TIME));
}
