shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = normalize(cross(dFdy(VERTEX), dFdx(VERTEX))) * 0.5 + 0.5;
}
