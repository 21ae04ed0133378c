// Shows what the rasterizer hands to fragment().
shader_type spatial;
render_mode unshaded;

uniform int show : hint_enum("smooth", "flat", "derivatives", "quads");

varying vec3 blended;
varying flat vec3 first_corner;

void vertex() {
	blended = NORMAL * 0.5 + 0.5;
	first_corner = fract(VERTEX * 0.83 + 0.4);
}

void fragment() {
	if (show == 0) {
		vec2 cell = floor(UV * 8.0);
		ALBEDO = blended * mix(0.3, 1.0, mod(cell.x + cell.y, 2.0));
	} else if (show == 1) {
		ALBEDO = first_corner;
	} else if (show == 2) {
		ALBEDO = normalize(cross(dFdy(VERTEX), dFdx(VERTEX))) * 0.5 + 0.5;
	} else {
		// A step has a derivative only in the 2x2 quads that it crosses.
		vec2 cell = floor(UV * 8.0);
		ALBEDO = vec3(fwidth(cell), 0.2);
	}
}
