shader_type spatial;

uniform sampler2D ramp : source_color, repeat_disable, filter_linear;

void light() {
	DIFFUSE_LIGHT += texture(ramp, vec2(dot(NORMAL, LIGHT) * 0.5 + 0.5, 0.3)).rgb * ATTENUATION * 0.3;
}
