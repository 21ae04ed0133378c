shader_type spatial;

uniform float depth = 1.0;
uniform vec3 tint : source_color = vec3(0.2, 0.5, 0.8);
uniform sampler2D foam : hint_default_black;

void fragment() {
	ALBEDO = tint / depth + texture(foam, UV).rgb;
}
