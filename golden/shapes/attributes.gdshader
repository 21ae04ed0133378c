shader_type spatial;

uniform int shown : hint_enum("UV", "Normal", "Tangent") = 0;

void fragment() {
	vec2 cell = floor(UV * 12.0);
	if (shown == 0) {
		ALBEDO = vec3(UV, mod(cell.x + cell.y, 2.0));
	} else {
		ALBEDO = vec3(0.0);
		SPECULAR = 0.0;
		EMISSION = 0.5 + 0.5 * (shown == 1 ? NORMAL : TANGENT);
	}
}
