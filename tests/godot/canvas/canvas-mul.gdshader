shader_type canvas_item;
render_mode blend_mul;

void fragment() {
	COLOR = vec4(UV, 0.5, UV.x);
}
