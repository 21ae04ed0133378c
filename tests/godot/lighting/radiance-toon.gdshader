shader_type spatial;
render_mode diffuse_toon;

void fragment() {
	ALBEDO = vec3(0.6, 0.35, 0.2);
	RADIANCE = vec4(0.9, 1.2, 1.5, 0.8);
	METALLIC = 0.8;
	SPECULAR = UV.y;
}
