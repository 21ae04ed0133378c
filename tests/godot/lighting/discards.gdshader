shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	if (length(fract(UV * 2.0) - 0.5) < 0.35) {
		discard;
	}
}
