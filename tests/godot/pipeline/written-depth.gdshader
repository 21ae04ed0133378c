// With back faces culled and no discard, Godot's depth prepass would ignore DEPTH.
shader_type spatial;
render_mode cull_disabled;

uniform vec4 tint : source_color = vec4(0.9, 0.5, 0.2, 0.6);

void fragment() {
	ALBEDO = tint.rgb;
	vec4 clip = PROJECTION_MATRIX * vec4(VERTEX + vec3(0.0, 0.0, 1.0 - 3.0 * UV.y * UV.y), 1.0);
	DEPTH = clip.z / clip.w;
}
