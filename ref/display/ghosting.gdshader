// A slow LCD: what was lit in the frame before lingers, dimmed. Draw it over the whole viewport,
// and give it that viewport's previous frame.
//
// displays.c and displays.lanes.c are the port.
shader_type canvas_item;

uniform sampler2D previous : filter_nearest, repeat_disable, hint_default_black;
// The share of its level that a pixel keeps from one frame to the next.
uniform float persistence : hint_range(0.0, 1.0) = 0.7;

void fragment() {
	vec3 current = texture(TEXTURE, UV).rgb;
	// Less half a level, or rounding to 8 bits would keep the last few levels for ever.
	vec3 ghost = max(texture(previous, UV).rgb * persistence - 0.00196, 0.0);
	COLOR = vec4(max(current, ghost), 1.0);
}
