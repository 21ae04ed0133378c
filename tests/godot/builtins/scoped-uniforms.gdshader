shader_type spatial;

global uniform vec3 wind;
global uniform float glow;
instance uniform vec4 paint : source_color = vec4(0.8, 0.3, 0.3, 1.0);
instance uniform int stripes = 2;

void fragment() {
	ALBEDO = fract(UV.y * float(stripes)) < 0.5 ? paint.rgb : wind;
	EMISSION = ALBEDO * glow;
}
