// A function that is never called still makes the material transparent by naming the screen
// texture. So the sphere writes no depth, and its far side is drawn over its near side in places.
shader_type spatial;
render_mode unshaded, cull_disabled;

uniform sampler2D screen : hint_screen_texture;

vec3 behind(vec2 uv) {
	return texture(screen, uv).rgb;
}

void fragment() {
	ALBEDO = FRONT_FACING ? vec3(0.8, 0.3, 0.1) : vec3(0.1, 0.3, 0.8);
}
