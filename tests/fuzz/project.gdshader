shader_type spatial;

global uniform vec3 wind;
global uniform vec4 sky : source_color;
global uniform bvec3 switches;
global uniform mat4 frame;
global uniform sampler2D unset_map;

void fragment() {
	ALBEDO = wind + sky.rgb * float(switches.x) + frame[3].xyz * texture(unset_map, UV).rgb;
}
