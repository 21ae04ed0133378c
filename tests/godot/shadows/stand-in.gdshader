shader_type spatial;

void vertex() {
	if (IN_SHADOW_PASS) {
		VERTEX.x *= 0.3;
	}
}

void fragment() {
	if (IN_SHADOW_PASS && UV.y < 0.4) {
		discard;
	}
}
