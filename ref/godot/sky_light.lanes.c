// The light that a surface gets from all around it.
#include "godot/rare_terms.h"
#include "godot/sky.h"
#include "godot/steps.h"

#define ROUGHEST_LAYER ((float)(PLUMB_RADIANCE_LAYERS - 1))

// A rough lobe leans from the mirror direction towards the normal (Lagarde 2014).
PLUMB_INLINE vec3w lobe_direction(vec3w view, vec3w normal, floatw roughness)
{
    return mix3w(mirror_about(view, normal), normal, roughness * roughness);
}

// Fades out what would be mirrored from beneath the surface.
PLUMB_INLINE vec3w above_horizon(const plumb_environment *environment, vec3w sky, vec3w direction,
                                 vec3w open_normal)
{
    const floatw horizon = minw(1.0f + dot3w(direction, open_normal), 1.0f);
    return scale3w(sky, horizon * horizon * environment->sky_light_energy);
}

// Bends the normal so that an isotropic lookup looks stretched (McAuley 2015).
static vec3w grain_normal(const plumb_fragment *fragment, const plumb_light_sample *sample)
{
    const floatw anisotropy = fragment->surface.anisotropy;
    const grain axes = grain_of(fragment, sample->roughness);
    const vec3w axis = select3w(anisotropy >= 0.0f, axes.binormal, axes.tangent);
    return normalize3w(mix3w(sample->normal, cross3w(cross3w(axis, fragment->view), axis),
                             absw(anisotropy) * saturatew(5.0f * sample->roughness)));
}

// The way from which most of the ambient light comes.
PLUMB_INLINE vec3w open_normal(const plumb_batch *batch, const plumb_fragment *fragment,
                               const plumb_light_sample *sample)
{
    if (batch->prepared->state.writes & PLUMB_WRITES_BENT_NORMAL_MAP) {
        return normalize3w(
            mapped_direction(fragment, sample->normal, fragment->surface.bent_normal_map));
    }
    return sample->normal;
}

static void find_ambient(const plumb_batch *batch, const plumb_fragment *fragments,
                         const lit_batch *lit, vec3w *out)
{
    const plumb_environment *environment = &batch->view->environment;
    const bool from_sky = environment->sky_contribution > 0;
    if (from_sky) {
        radiance_query queries[PLUMB_BATCH_GROUPS];
        FOR_EACH_GROUP_IN(lit->groups, group)
        {
            queries[group].direction = open_normal(batch, &fragments[group], &lit->samples[group]);
            queries[group].layer = splatw(ROUGHEST_LAYER);
        }
        PLUMB_KERNEL(plumb_godot_radiance)(batch->view, queries, lit->groups, out);
    }
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        const vec4w *given = &fragments[group].surface.irradiance;
        vec3w ambient = splat3w(environment->ambient);
        if (from_sky) {
            ambient = mix3w(ambient, scale3w(out[group], environment->sky_light_energy),
                            environment->sky_contribution);
        }
        if (batch->prepared->state.writes & PLUMB_WRITES_IRRADIANCE) {
            ambient = mix3w(ambient, xyzw(*given), given->w);
        }
        out[group] = ambient;
    }
}

static void find_mirrored(const plumb_batch *batch, const plumb_fragment *fragments,
                          const lit_batch *lit, vec3w *out)
{
    const plumb_environment *environment = &batch->view->environment;
    const uint32_t writes = batch->prepared->state.writes;
    radiance_query queries[PLUMB_BATCH_GROUPS];
    if (environment->reflects_sky) {
        FOR_EACH_GROUP_IN(lit->groups, group)
        {
            const plumb_fragment *fragment = &fragments[group];
            const plumb_light_sample *sample = &lit->samples[group];
            vec3w normal = sample->normal;
            if (writes & PLUMB_WRITES_ANISOTROPY) {
                normal = grain_normal(fragment, sample);
            }
            queries[group].direction = lobe_direction(fragment->view, normal, sample->roughness);
            queries[group].layer = sqrtw(sample->roughness) * ROUGHEST_LAYER;
        }
        PLUMB_KERNEL(plumb_godot_radiance)(batch->view, queries, lit->groups, out);
    }
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        const vec4w *given = &fragments[group].surface.radiance;
        vec3w mirrored = grey3w(splatw(0.0f));
        if (environment->reflects_sky) {
            mirrored = above_horizon(environment, out[group], queries[group].direction,
                                     lit->samples[group].normal);
        }
        if (writes & PLUMB_WRITES_RADIANCE) {
            mirrored = mix3w(mirrored, xyzw(*given), given->w);
        }
        out[group] = mirrored;
    }
}

// The coat mirrors the sky about the normal before mapping, and the rest gets what it lets through.
static void add_clearcoat(const plumb_batch *batch, const plumb_fragment *fragments,
                          const lit_batch *lit, indirect_light *light)
{
    radiance_query queries[PLUMB_BATCH_GROUPS];
    floatw fresnels[PLUMB_BATCH_GROUPS];
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        const plumb_surface *surface = &fragments[group].surface;
        const vec3w view = fragments[group].view;
        const vec3w normal = normalize3w(fragments[group].normal);
        fresnels[group] =
            surface->clearcoat * mixw(0.04f, 1.0f, schlick_weight(view_cosine(normal, view)));
        queries[group].direction = lobe_direction(view, normal, surface->clearcoat_roughness);
        queries[group].layer =
            mixw(0.001f, 0.1f, sqrtw(surface->clearcoat_roughness)) * ROUGHEST_LAYER;
    }
    vec3w skies[PLUMB_BATCH_GROUPS];
    PLUMB_KERNEL(plumb_godot_radiance)(batch->view, queries, lit->groups, skies);
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        const vec3w coat =
            above_horizon(&batch->view->environment, skies[group], queries[group].direction,
                          open_normal(batch, &fragments[group], &lit->samples[group]));
        light->ambient[group] = scale3w(light->ambient[group], 1.0f - fresnels[group]);
        light->mirrored[group] = mix3w(light->mirrored[group], coat, fresnels[group]);
    }
}

void PLUMB_KERNEL(plumb_godot_indirect_light)(const plumb_batch *batch,
                                              const plumb_fragment *fragments, const lit_batch *lit,
                                              indirect_light *out)
{
    find_ambient(batch, fragments, lit, out->ambient);
    find_mirrored(batch, fragments, lit, out->mirrored);
    if (batch->view->environment.reflects_sky &&
        (batch->prepared->state.writes & PLUMB_WRITES_CLEARCOAT)) {
        add_clearcoat(batch, fragments, lit, out);
    }
}
