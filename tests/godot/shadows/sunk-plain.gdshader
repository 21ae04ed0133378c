shader_type spatial;

void fragment() {
	DEPTH = IN_SHADOW_PASS && UV.x < 0.5 ? 0.0 : FRAGCOORD.z;
}
