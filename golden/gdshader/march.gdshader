// A ray marcher: structs, out parameters, a switch, and loops that each pixel leaves in its own time.
shader_type spatial;
render_mode unshaded;

uniform int steps = 96;

struct Hit {
	float distance;
	int material;
};

Hit nearer(Hit a, Hit b) {
	if (a.distance < b.distance) {
		return a;
	}
	return b;
}

Hit world(vec3 p) {
	Hit hit = Hit(p.y + 0.6, 0);
	hit = nearer(hit, Hit(length(p - vec3(-0.8, 0.0, 0.0)) - 0.6, 1));
	vec3 q = p - vec3(0.8, 0.0, 0.0);
	return nearer(hit, Hit(length(vec2(length(q.xy) - 0.42, q.z)) - 0.18, 2));
}

bool trace(vec3 from, vec3 direction, out vec3 point, out int material) {
	float travelled = 0.02;
	for (int i = 0; i < steps && travelled < 9.0; i++) {
		point = from + direction * travelled;
		Hit hit = world(point);
		if (hit.distance < 0.002) {
			material = hit.material;
			return true;
		}
		travelled += hit.distance;
	}
	return false;
}

vec3 paint(int material, vec3 point) {
	vec3 color;
	switch (material) {
		case 1:
			color = vec3(0.8, 0.15, 0.1);
			break;
		case 2:
			color = vec3(0.9, 0.65, 0.15);
			break;
		default:
			color = vec3(0.3 + 0.3 * float((int(floor(point.x)) + int(floor(point.z))) & 1));
			break;
	}
	return color;
}

void fragment() {
	const vec3 SUN = vec3(0.48, 0.8, 0.36);
	vec3 ray = normalize(vec3((UV - vec2(0.5, 0.3)) * vec2(1.6, -0.9), -1.0));
	vec3 point;
	int material;
	ALBEDO = mix(vec3(0.7, 0.8, 0.9), vec3(0.2, 0.4, 0.8), clamp(ray.y * 3.0 + 0.4, 0.0, 1.0));
	if (trace(vec3(0.0, 0.6, 2.6), ray, point, material)) {
		vec3 slope;
		for (int axis = 0; axis < 3; axis++) {
			vec3 nudge = vec3(0.0);
			nudge[axis] = 0.01;
			slope[axis] = world(point + nudge).distance - world(point - nudge).distance;
		}
		vec3 blocker;
		int blocker_material;
		float sun = trace(point, SUN, blocker, blocker_material) ? 0.0 : max(dot(normalize(slope), SUN), 0.0);
		ALBEDO = paint(material, point) * (0.2 + 0.8 * sun);
	}
}
