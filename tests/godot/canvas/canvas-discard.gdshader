shader_type canvas_item;

void fragment() {
	if (length(UV - 0.5) < 0.3) {
		discard;
	}
	COLOR = vec4(UV * 3.0 - 1.0, 0.5, UV.y * 2.0 - 0.5);
}
