// A card of leaves, which sways.
shader_type spatial;
render_mode cull_disabled;

uniform sampler2D veins : hint_default_white, filter_linear_mipmap, repeat_enable;
uniform vec3 young : source_color = vec3(0.5, 0.7, 0.2);
uniform vec3 old : source_color = vec3(0.15, 0.35, 0.1);

varying float age;

void vertex() {
	float phase = MODEL_MATRIX[3].x + MODEL_MATRIX[3].z;
	VERTEX.z += 0.08 * sin(2.0 * TIME + phase + 2.0 * VERTEX.y);
	age = 0.5 + 0.5 * sin(3.0 * phase);
}

void fragment() {
	vec2 grid = UV * 7.0;
	grid.x += 0.5 * floor(grid.y);
	vec2 leaf = fract(grid) - 0.5;
	float width = 0.3 * cos(PI * leaf.y);
	if (abs(leaf.x) > width || length(UV - 0.5) > 0.5) {
		discard;
	}
	ALBEDO = mix(young, old, age) * (0.7 + abs(leaf.x)) * texture(veins, UV * 3.0).rgb;
	ROUGHNESS = 0.6;
	BACKLIGHT = 0.3 * young;
}
