// vertex_lighting: a cheaper model, which ignores light_specular and has no Burley, toon or GGX.

// Normalised Blinn-Phong.
float blinn_lobe(vec3 normal, vec3 light, vec3 view, float roughness)
{
    float gloss = 1.2 - roughness;
    float shininess = gloss * gloss * gloss * gloss * gloss * 2000.0;
    float n_dot_h = saturate(dot(normal, normalize(view + light)));
    return pow(n_dot_h, shininess) * (shininess + 2.0) / (8.0 * PI);
}

vec2 brightness_of(vec3 diffuse, vec3 specular)
{
    return vec3(1.0) * mat2x3(diffuse, specular);
}

void light_vertex(out vec3 diffuse, out vec3 specular, out vec2 sun_shares)
{
    vec2 first = vec2(0.0);
    diffuse = specular = vec3(0.0);
    for (int i = 0; i < light_count; i++) {
        Arrival arrival;
        if (!reach(lights[i], VERTEX, arrival)) {
            continue;
        }
        vec3 arriving = arrival.color * arrival.attenuation;
        float n_dot_l = saturate(dot(NORMAL, arrival.direction));
        diffuse += arriving * (DIFFUSE_MODE == DIFFUSE_LAMBERT_WRAP
                                   ? wrapped_diffuse(n_dot_l, ROUGHNESS)
                                   : n_dot_l / PI);
        if (SPECULAR_MODE != SPECULAR_DISABLED) {
            vec3 view = -normalize(VERTEX);
            specular += arriving * n_dot_l * blinn_lobe(NORMAL, arrival.direction, view, ROUGHNESS);
        }
        first = i == 0 ? brightness_of(diffuse, specular) : first;
    }
    vec2 whole = brightness_of(diffuse, specular);
    sun_shares = mix(vec2(1.0), first / whole, greaterThan(whole, first));
}
