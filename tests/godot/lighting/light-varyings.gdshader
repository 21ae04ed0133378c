shader_type spatial;

varying float height;
varying vec3 stripes;

void vertex() {
	height = VERTEX.y + 0.5;
}

void fragment() {
	stripes = vec3(0.5 + 0.5 * sin(UV.y * 30.0), 0.5, 1.0);
}

void light() {
	DIFFUSE_LIGHT += stripes * height * ATTENUATION * max(dot(NORMAL, LIGHT), 0.0);
}
