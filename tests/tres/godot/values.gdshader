shader_type spatial;
render_mode unshaded;

uniform vec3 color_to_plain;
uniform vec3 color_to_color : source_color;
uniform vec3 vector_to_color : source_color;
uniform vec3 kept_color : source_color, color_conversion_disabled;
uniform vec3 default_color : source_color = vec3(0.5, 0.25, 0.75);
uniform vec4 short_vector;
uniform int whole;
uniform bvec3 flags;
uniform mat2 turn;
uniform mat3 basis;
uniform mat4 placed;
uniform mat4 projected;
uniform vec3 palette[3] : source_color;
uniform vec2 pairs[2];
uniform float weights[3];
uniform sampler2D ramp : source_color, repeat_disable;
uniform sampler2D flat_normal : hint_normal;
instance uniform vec3 tag : source_color;
global uniform vec3 wind;
global uniform vec4 sky : source_color;
global uniform bvec3 switches;
global uniform mat4 frame;

void fragment() {
	vec3 bands[] = {
		color_to_plain, color_to_color, vector_to_color, kept_color, default_color,
		short_vector.yzw, vec3(float(whole) / 8.0), vec3(flags), vec3(turn[0], turn[1].x),
		basis[0], placed[1].xyz, placed[3].xzw, projected[1].xyw, palette[1], palette[2],
		vec3(pairs[1], weights[1]), texture(ramp, UV).rgb, texture(flat_normal, UV).rgb, tag, wind,
		sky.rgb, vec3(switches), frame[0].xyz, frame[3].xzw
	};
	ALBEDO = bands[int(UV.y * 24.0)];
}
