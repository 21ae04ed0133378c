// The light that a surface gets from all around it, before AO.

struct Indirect {
    vec3 ambient, mirrored;
};

// A rough lobe leans from the mirror direction towards the normal (Lagarde 2014).
vec3 lobe_direction(vec3 normal, float roughness)
{
    return mix(reflect(-VIEW, normal), normal, roughness * roughness);
}

// Fades out what would be mirrored from beneath the surface.
vec3 mirrored_sky(vec3 direction, vec3 normal, float layer)
{
    float horizon = min(1.0 + dot(direction, normal), 1.0);
    return sky_radiance(direction, layer) * horizon * horizon * environment.sky_light_energy;
}

// Bends the normal so that an isotropic lookup looks stretched (McAuley 2015).
vec3 grain_normal()
{
    vec3 axis = ANISOTROPY >= 0.0 ? grain()[1] : grain()[0];
    return normalize(mix(NORMAL, cross(cross(axis, VIEW), axis),
                         abs(ANISOTROPY) * saturate(5.0 * ROUGHNESS)));
}

// The coat mirrors the sky about the normal before mapping, and the rest gets what it lets through.
void add_clearcoat(vec3 open_normal, inout Indirect light)
{
    vec3 normal = normalize(unmapped_normal);
    float share = CLEARCOAT * mix(0.04, 1.0, schlick_weight(max(dot(normal, VIEW), 1e-4)));
    float layer = mix(0.001, 0.1, sqrt(CLEARCOAT_ROUGHNESS)) * ROUGHEST_LAYER;
    vec3 coat = mirrored_sky(lobe_direction(normal, CLEARCOAT_ROUGHNESS), open_normal, layer);
    light.ambient *= 1.0 - share;
    light.mirrored = mix(light.mirrored, coat, share);
}

Indirect indirect_light()
{
    if (MODE_AMBIENT_LIGHT_DISABLED) {
        return Indirect(vec3(0.0), vec3(0.0));
    }
    Indirect light = Indirect(environment.ambient, vec3(0.0));
    vec3 open_normal = WRITES_BENT_NORMAL_MAP ? bent_normal() : NORMAL;
    bool reflects_sky = HAS_RADIANCE && environment.reflects_sky;
    if (HAS_RADIANCE && environment.sky_contribution > 0.0) {
        vec3 from_sky = sky_radiance(open_normal, ROUGHEST_LAYER) * environment.sky_light_energy;
        light.ambient = mix(light.ambient, from_sky, environment.sky_contribution);
    }
    if (reflects_sky) {
        vec3 direction = lobe_direction(WRITES_ANISOTROPY ? grain_normal() : NORMAL, ROUGHNESS);
        light.mirrored = mirrored_sky(direction, NORMAL, sqrt(ROUGHNESS) * ROUGHEST_LAYER);
    }
    light.ambient = mix(light.ambient, IRRADIANCE.rgb, IRRADIANCE.a);
    light.mirrored = mix(light.mirrored, RADIANCE.rgb, RADIANCE.a);
    if (reflects_sky && WRITES_CLEARCOAT) {
        add_clearcoat(open_normal, light);
    }
    return light;
}
