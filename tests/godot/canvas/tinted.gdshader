shader_type canvas_item;

uniform vec4 tint : source_color = vec4(1.0);
uniform sampler2D extra : source_color;

void fragment() {
	COLOR *= tint;
	COLOR.rgb += texture(extra, UV * 1.5).rgb * 0.3;
}
