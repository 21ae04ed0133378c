// All three stages: a displaced surface, with holes cut in it, lit in bands.
shader_type spatial;
render_mode cull_disabled;

uniform vec3 stripes[3] : source_color;
instance uniform float ribs = 8.0;

varying float height;
varying float gloss;

void vertex() {
	VERTEX.xz *= 1.0 + 0.1 * cos(ribs * TAU * UV.x);
	height = VERTEX.y;
}

void fragment() {
	NORMAL = normalize(cross(dFdy(VERTEX), dFdx(VERTEX)));
	if (length(fract(UV * vec2(ribs, 5.0)) - 0.5) < 0.2) {
		discard;
	}
	int stripe = int((height + 0.5) * 9.0) % 3;
	ALBEDO = stripes[stripe] * (FRONT_FACING ? 1.0 : 0.4);
	gloss = stripe == 0 ? 0.5 : 0.0;
}

void light() {
	float lit = max(dot(NORMAL, LIGHT), 0.0) * ATTENUATION;
	DIFFUSE_LIGHT += (LIGHT_IS_DIRECTIONAL ? ceil(lit * 3.0) / 3.0 : lit) * LIGHT_COLOR / PI;
	SPECULAR_LIGHT += gloss * ATTENUATION * pow(max(dot(NORMAL, normalize(LIGHT + VIEW)), 0.0), 40.0);
}
