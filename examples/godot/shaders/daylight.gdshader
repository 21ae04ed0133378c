shader_type spatial;
render_mode unshaded;

global uniform float daylight;

void fragment() {
	vec2 from_bars = abs(UV - 0.5);
	float glass = smoothstep(0.015, 0.025, min(from_bars.x, from_bars.y));
	ALBEDO = glass * mix(vec3(0.5, 0.12, 0.03), vec3(0.6, 0.8, 1.2), daylight);
}
