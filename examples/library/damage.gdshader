shader_type spatial;
render_mode unshaded;

uniform float health : hint_range(0.0, 1.0) = 1.0;

void fragment() {
	float lost = step(health, UV.x);
	ALBEDO = mix(vec3(0.0, 1.0, 0.0), vec3(1.0, 0.0, 0.0), lost);
}
