shader_type spatial;

void fragment() {
	ROUGHNESS = 0.4;
	AO = 0.6;
	BENT_NORMAL_MAP = vec3(0.75, 0.4, 1.0);
}
