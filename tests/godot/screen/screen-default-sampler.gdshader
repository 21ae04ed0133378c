shader_type spatial;

uniform sampler2D screen : hint_screen_texture;

void fragment() {
	ALBEDO = vec3(0.1);
	vec4 behind = textureLod(screen, UV * 0.4 + 0.8, 0.0);
	EMISSION = behind.rgb * behind.a * float(textureSize(screen, 0).x) / 400.0;
}
