// Godot's built-in lighting, written out as a light() function: the original of direct.lanes.c.
// Uniforms stand for the render modes. The engine supplies what lies outside light(): attenuation,
// the roughness limiter, ambient light and the total.
shader_type spatial;

uniform int diffuse_mode : hint_enum("lambert", "lambert_wrap", "burley", "toon") = 0;
uniform int specular_mode : hint_enum("schlick_ggx", "toon", "disabled") = 0;
uniform vec3 albedo : source_color = vec3(1.0);
uniform float metallic : hint_range(0.0, 1.0) = 0.0;
uniform float roughness : hint_range(0.0, 1.0) = 1.0;
uniform float specular : hint_range(0.0, 1.0) = 0.5;
uniform float rim : hint_range(0.0, 1.0) = 0.0;
uniform float rim_tint : hint_range(0.0, 1.0) = 0.0;
uniform float clearcoat : hint_range(0.0, 1.0) = 0.0;
uniform float clearcoat_roughness : hint_range(0.0, 1.0) = 0.0;
uniform vec3 backlight : source_color = vec3(0.0);

const int LAMBERT_WRAP = 1;
const int BURLEY = 2;
const int TOON_DIFFUSE = 3;
const int SCHLICK_GGX = 0;
const int TOON_SPECULAR = 1;

void fragment() {
	ALBEDO = albedo;
	METALLIC = metallic;
	ROUGHNESS = roughness;
	SPECULAR = specular;
	RIM = rim;
	RIM_TINT = rim_tint;
	CLEARCOAT = clearcoat;
	CLEARCOAT_ROUGHNESS = clearcoat_roughness;
	BACKLIGHT = backlight;
}

float schlick_weight(float cosine) {
	float m = 1.0 - cosine;
	float m2 = m * m;
	return m2 * m2 * m;
}

// Times pi. `halfway` is VIEW + LIGHT, here and below.
float any_diffuse(float cosine, float n_dot_v, vec3 halfway, float r) {
	float n_dot_l = max(cosine, 0.0);
	if (diffuse_mode == LAMBERT_WRAP) {
		return max((cosine + r) / ((1.0 + r) * (1.0 + r)), 0.0);
	}
	if (diffuse_mode == TOON_DIFFUSE) {
		return smoothstep(-r, max(r, 0.01), cosine);
	}
	if (diffuse_mode == BURLEY) {
		float fd90_minus_1 = 0.5 * (dot(halfway, halfway) * r - 1.0);
		float towards_view = 1.0 + fd90_minus_1 * schlick_weight(n_dot_v);
		return n_dot_l * (towards_view * (1.0 + fd90_minus_1 * schlick_weight(n_dot_l)));
	}
	return n_dot_l;
}

float toon_highlight(vec3 normal, vec3 light_direction, vec3 view, float r) {
	float middle = (1.0 - r) * (1.0 - r);
	float alignment = dot(-reflect(light_direction, normal), view);
	return r > 0.0 ? smoothstep(middle - r * 0.5, middle + r * 0.5, alignment) * middle : 0.0;
}

float ggx_distribution(vec3 normal, vec3 halfway, float alpha) {
	float along = max(dot(normal, halfway), 0.0);
	float across_squared = max(dot(halfway, halfway) - along * along, 0.0);
	float ratio = alpha * dot(halfway, halfway) / (across_squared + alpha * alpha * along * along);
	return alpha > 0.0 ? ratio * ratio / PI : 0.0;
}

// The integral that Godot, and the port, keep in a table of 128 by 128 texels.
float dfg_total(float n_dot_v, float r) {
	vec2 at = clamp(vec2(n_dot_v, r), 0.5 / 128.0, 127.5 / 128.0);
	vec2 view = vec2(sqrt(1.0 - at.x * at.x), at.x);
	float alpha = at.y * at.y;
	float k = alpha / 2.0;
	float sum = 0.0;
	for (uint i = 0u; i < 1024u; i++) {
		float xi = float(bitfieldReverse(i) >> 22u) / 1024.0;
		float cos_squared = min((1.0 - xi) / (1.0 + (alpha * alpha - 1.0) * xi), 1.0);
		vec2 facet = vec2(sqrt(1.0 - cos_squared) * sin(TAU * float(i) / 1024.0), sqrt(cos_squared));
		float v_dot_h = dot(view, facet);
		float n_dot_l = max(2.0 * v_dot_h * facet.y - at.x, 0.0);
		sum += n_dot_l * v_dot_h / ((n_dot_l * (1.0 - k) + k) * facet.y);
	}
	return sum / 1024.0 / (at.x * (1.0 - k) + k);
}

void light() {
	vec3 arriving = LIGHT_COLOR * ATTENUATION;
	vec3 halfway = VIEW + LIGHT;
	float cosine = min(dot(NORMAL, LIGHT), 1.0);
	float n_dot_l = max(cosine, 0.0);
	float n_dot_v = max(dot(NORMAL, VIEW), 1e-4);
	float l_dot_h = min(0.5 * length(halfway), 1.0);

	float diffuse_scale = METALLIC < 1.0 ? 1.0 / PI : 0.0;
	vec3 diffuse = vec3(any_diffuse(cosine, n_dot_v, halfway, ROUGHNESS) * diffuse_scale);
	diffuse += BACKLIGHT * (diffuse_scale - diffuse.x);
	float rim_light = pow(max(1.0 - n_dot_v, 1e-4), max((1.0 - ROUGHNESS) * 16.0, 0.0));
	diffuse += mix(vec3(1.0), ALBEDO, rim_tint) * (rim_light * rim);
	if (specular_mode == TOON_SPECULAR) {
		diffuse += toon_highlight(NORMAL, LIGHT, VIEW, ROUGHNESS) * SPECULAR_AMOUNT;
	}
	DIFFUSE_LIGHT += arriving * diffuse;

	float coat = ggx_distribution(NORMAL, halfway, mix(0.001, 0.1, clearcoat_roughness));
	coat *= mix(0.04, 1.0, schlick_weight(l_dot_h)) * 0.25 / (l_dot_h * l_dot_h + 1e-4);
	vec3 lobes = vec3(clearcoat * coat);
	if (specular_mode == SCHLICK_GGX) {
		float alpha = ROUGHNESS * ROUGHNESS;
		vec3 f0 = mix(vec3(0.16 * specular * specular), ALBEDO, METALLIC);
		float f90 = clamp((f0.r + f0.g + f0.b) * 16.5, METALLIC, 1.0);
		vec3 lobe = mix(f0, vec3(f90), schlick_weight(l_dot_h));
		lobe *= ggx_distribution(NORMAL, halfway, alpha);
		lobe *= 0.5 / max(mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha), 1e-12);
		if (diffuse_mode != TOON_DIFFUSE) {
			lobe *= 1.0 + f0 * (1.0 / dfg_total(n_dot_v, ROUGHNESS) - 1.0);
		}
		lobes += lobe;
	}
	SPECULAR_LIGHT += arriving * lobes * (n_dot_l * SPECULAR_AMOUNT);
}
