shader_type spatial;

uniform sampler2D map : source_color;
uniform float gain = 0.8;
uniform vec3 shift = vec3(0.0);
instance uniform vec4 glow : source_color = vec4(0.0);
instance uniform float rough = 0.5;

void fragment() {
	ALBEDO = texture(map, UV).rgb * gain + shift;
	EMISSION = glow.rgb;
	ROUGHNESS = rough;
}
