// A canvas_item pass: bends the picture so far, parts its colours and darkens its corners.
shader_type canvas_item;

uniform vec3 corner : source_color = vec3(0.2, 0.1, 0.3);

void fragment() {
	vec2 out_of_centre = UV - 0.5;
	float reach = dot(out_of_centre, out_of_centre);
	for (int channel = 0; channel < 3; channel++) {
		vec2 bent = 0.5 + out_of_centre * (0.8 + (0.4 + 0.1 * float(channel)) * reach);
		COLOR[channel] = texture(TEXTURE, bent)[channel];
	}
	COLOR.rgb = mix(COLOR.rgb, corner, smoothstep(0.1, 0.4, reach));
}
