// The built-in light(). NORMAL and ROUGHNESS are final by now.

// Kept above zero, since the visibility terms divide by it.
float view_cosine()
{
    return max(dot(NORMAL, VIEW), 1e-4);
}

// F0. SPECULAR 0.5 gives a dielectric its usual 4%.
vec3 facing_reflectance()
{
    return mix(vec3(0.16 * SPECULAR * SPECULAR), ALBEDO, METALLIC);
}

// No real material has an F0 under 2%, so less is taken for occlusion (Lagarde 2014).
vec3 fresnel(float l_dot_h)
{
    vec3 f0 = facing_reflectance();
    float f90 = clamp(dot(f0, vec3(16.5)), METALLIC, 1.0);
    return mix(f0, vec3(f90), schlick_weight(l_dot_h));
}

float diffuse_term(float cosine, float l_dot_h)
{
    switch (DIFFUSE_MODE) {
    case DIFFUSE_LAMBERT_WRAP:
        return wrapped_diffuse(cosine, ROUGHNESS);
    case DIFFUSE_TOON:
        return toon_diffuse(cosine, ROUGHNESS);
    case DIFFUSE_BURLEY:
        return burley_diffuse(max(cosine, 0.0), view_cosine(), l_dot_h, ROUGHNESS);
    }
    return max(cosine, 0.0) / PI;
}

vec3 rim_term()
{
    float rim = pow(max(1.0 - view_cosine(), 1e-4), max((1.0 - ROUGHNESS) * 16.0, 0.0));
    return mix(vec3(1.0), ALBEDO, RIM_TINT) * rim * RIM;
}

float toon_highlight()
{
    float middle = (1.0 - ROUGHNESS) * (1.0 - ROUGHNESS);
    float blur = ROUGHNESS * 0.5;
    return smoothstep(middle - blur, middle + blur, dot(reflect(-LIGHT, NORMAL), VIEW)) * middle;
}

// These go into the diffuse sum, and so take the albedo's colour.
vec3 diffuse_terms(float cosine, float l_dot_h)
{
    vec3 sum = vec3(0.0);
    if (METALLIC < 1.0) {
        sum += diffuse_term(cosine, l_dot_h);
        if (WRITES_BACKLIGHT) {
            sum += BACKLIGHT * (1.0 / PI - sum);
        }
    }
    if (SPECULAR_MODE == SPECULAR_TOON && ROUGHNESS > 0.0) {
        sum += toon_highlight() * SPECULAR_AMOUNT;
    }
    return sum;
}

// Godot turns the axes by ANISOTROPY_FLOW, and normalises them, only above an anisotropy of 0.01.
mat2x3 grain()
{
    mat2x3 axes = mat2x3(normalize(TANGENT), normalize(BINORMAL));
    vec2 flow = ANISOTROPY_FLOW;
    return ANISOTROPY > 0.01
               ? mat2x3(normalize(axes * flow), normalize(axes * vec2(-flow.y, flow.x)))
               : mat2x3(TANGENT, BINORMAL);
}

// The distribution times the visibility.
float specular_lobe(vec3 halfway, float n_dot_l)
{
    float alpha = max(ROUGHNESS, 0.0) * max(ROUGHNESS, 0.0);
    if (!WRITES_ANISOTROPY) {
        return ggx_distribution(NORMAL, halfway, alpha) *
               smith_visibility(n_dot_l, view_cosine(), alpha);
    }
    float aspect = sqrt(1.0 - ANISOTROPY * 0.9);
    vec2 alphas = vec2(alpha / aspect, alpha * aspect);
    mat2x3 axes = grain();
    return anisotropic_distribution(vec3(halfway * axes, saturate(dot(NORMAL, halfway))), alphas) *
           anisotropic_visibility(vec3(LIGHT * axes, n_dot_l), vec3(VIEW * axes, view_cosine()),
                                  alphas);
}

float clearcoat_term(vec3 halfway, float l_dot_h)
{
    float alpha = mix(0.001, 0.1, CLEARCOAT_ROUGHNESS);
    return CLEARCOAT * ggx_distribution(normalize(unmapped_normal), halfway, alpha) *
           kelemen_visibility(l_dot_h) * mix(0.04, 1.0, schlick_weight(l_dot_h));
}

// `compensation` is the factor for the energy that the main lobe loses.
void add_light(float unshadowed, vec3 compensation)
{
    vec3 arriving = LIGHT_COLOR * ATTENUATION;
    vec3 halfway = (VIEW + LIGHT) / max(length(VIEW + LIGHT), TINY);
    float cosine = min(dot(NORMAL, LIGHT), 1.0);
    float l_dot_h = saturate(dot(LIGHT, halfway));
    DIFFUSE_LIGHT += arriving * diffuse_terms(cosine, l_dot_h);
    if (WRITES_RIM) {
        DIFFUSE_LIGHT += LIGHT_COLOR * unshadowed * rim_term();
    }
    if (cosine > 0.0) {
        vec3 lobes = vec3(WRITES_CLEARCOAT ? clearcoat_term(halfway, l_dot_h) : 0.0);
        if (SPECULAR_MODE == SPECULAR_SCHLICK_GGX) {
            lobes += specular_lobe(halfway, cosine) * fresnel(l_dot_h) * compensation;
        }
        SPECULAR_LIGHT += arriving * lobes * cosine * SPECULAR_AMOUNT;
    }
    if (MODE_SHADOW_TO_OPACITY) {
        ALPHA = min(ALPHA, saturate(1.0 - ATTENUATION));
    }
}

void take_light(Light light, vec3 compensation)
{
    Arrival arrival;
    if (reach(light, LIGHT_VERTEX, arrival)) {
        LIGHT = arrival.direction;
        LIGHT_COLOR = arrival.color;
        LIGHT_IS_DIRECTIONAL = light.type == LIGHT_DIRECTIONAL;
        ATTENUATION = arrival.attenuation * shadow_of(light);
        SPECULAR_AMOUNT = arrival.specular_amount;
        if (WRITES_LIGHT) {
            run_light();
        } else {
            add_light(arrival.attenuation, compensation);
        }
    }
}

void sum_lights()
{
    // Godot reads the table along with the ambient light, and not for toon materials.
    vec3 compensation = DIFFUSE_MODE == DIFFUSE_TOON || MODE_AMBIENT_LIGHT_DISABLED
                            ? vec3(1.0)
                            : energy_compensation(facing_reflectance(), view_cosine(), ROUGHNESS);
    for (int i = 0; i < light_count; i++) {
        take_light(lights[i], compensation);
    }
}
