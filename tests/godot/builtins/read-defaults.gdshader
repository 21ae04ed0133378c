shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = ALBEDO * vec3(ROUGHNESS * 0.3 + METALLIC, SPECULAR * AO, NORMAL_MAP.z * NORMAL_MAP_DEPTH + RIM + ANISOTROPY_FLOW.x * 0.2) + EMISSION;
}
