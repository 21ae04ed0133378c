// Sharp-crested waves, summed coarsely for the vertices and finely for the normals.
shader_type spatial;

uniform vec3 deep : source_color = vec3(0.05, 0.2, 0.3);
uniform vec3 crest : source_color = vec3(0.3, 0.6, 0.6);

varying vec2 place;

// The slope along x and z, and the height.
vec3 waves(vec2 at, int count) {
	vec3 sum = vec3(0.0);
	vec2 heading = vec2(0.8, 0.6);
	float frequency = 0.6;
	float height = 0.3;
	for (int i = 0; i < count; i++) {
		float phase = frequency * dot(heading, at) + TIME * sqrt(frequency);
		float rise = height * exp(sin(phase) - 1.0);
		sum += vec3(heading * frequency * rise * cos(phase), rise);
		heading = vec2(-0.737 * heading.x - 0.675 * heading.y, 0.675 * heading.x - 0.737 * heading.y);
		frequency *= 1.4;
		height *= 0.66;
	}
	return sum;
}

void vertex() {
	place = VERTEX.xz;
	VERTEX.y = waves(place, 4).z;
}

void fragment() {
	vec3 surface = waves(place, 8);
	NORMAL = normalize((VIEW_MATRIX * vec4(-surface.x, 1.0, -surface.y, 0.0)).xyz);
	ALBEDO = mix(deep, crest, smoothstep(0.2, 0.8, surface.z));
	EMISSION = vec3(0.2, 0.3, 0.4) * pow(1.0 - clamp(dot(NORMAL, VIEW), 0.0, 1.0), 4.0);
}

void light() {
	DIFFUSE_LIGHT += LIGHT_COLOR * ATTENUATION * max(dot(NORMAL, LIGHT), 0.0) / PI;
	SPECULAR_LIGHT += LIGHT_COLOR * 0.3 * pow(max(dot(NORMAL, normalize(LIGHT + VIEW)), 0.0), 120.0);
}
