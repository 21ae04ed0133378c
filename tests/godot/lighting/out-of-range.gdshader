shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	ROUGHNESS = UV.y * 3.0 - 1.0;
	METALLIC = sin(UV.x * 12.0) * 1.3;
	SPECULAR = 2.0;
}
