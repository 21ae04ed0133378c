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
static vec3w mirrored_sky(const plumb_view *view, const vec3w *direction, const vec3w *normal,
                          floatw layer)
{
    const floatw horizon = minw(1.0f + dot3w(*direction, *normal), 1.0f);
    return scale3w(PLUMB_KERNEL(plumb_godot_radiance)(view, direction, layer),
                   horizon * horizon * view->environment.sky_light_energy);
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

static vec3w base_reflection(const plumb_batch *batch, const plumb_fragment *fragment,
                             const plumb_light_sample *sample)
{
    const bool grained = batch->prepared->state.writes & PLUMB_WRITES_ANISOTROPY;
    const vec3w direction =
        lobe_direction(fragment->view, grained ? grain_normal(fragment, sample) : sample->normal,
                       sample->roughness);
    return mirrored_sky(batch->view, &direction, &sample->normal,
                        sqrtw(sample->roughness) * ROUGHEST_LAYER);
}

// The coat mirrors the sky about the normal before mapping, and the rest gets what it lets through.
static void add_clearcoat(const plumb_view *view, const plumb_fragment *fragment,
                          const vec3w *open_normal, indirect_light *light)
{
    const plumb_surface *surface = &fragment->surface;
    const vec3w normal = normalize3w(fragment->normal);
    const floatw fresnel =
        surface->clearcoat * mixw(0.04f, 1.0f, schlick_weight(view_cosine(normal, fragment->view)));
    const vec3w direction = lobe_direction(fragment->view, normal, surface->clearcoat_roughness);
    const floatw layer = mixw(0.001f, 0.1f, sqrtw(surface->clearcoat_roughness)) * ROUGHEST_LAYER;
    light->ambient = scale3w(light->ambient, 1.0f - fresnel);
    light->mirrored =
        mix3w(light->mirrored, mirrored_sky(view, &direction, open_normal, layer), fresnel);
}

void PLUMB_KERNEL(plumb_godot_indirect_light)(const plumb_batch *batch,
                                              const plumb_fragment *fragment,
                                              const plumb_light_sample *sample, indirect_light *out)
{
    const plumb_environment *environment = &batch->view->environment;
    const plumb_surface *surface = &fragment->surface;
    const uint32_t writes = batch->prepared->state.writes;
    const vec3w open_normal =
        writes & PLUMB_WRITES_BENT_NORMAL_MAP
            ? normalize3w(mapped_direction(fragment, sample->normal, surface->bent_normal_map))
            : sample->normal;
    out->ambient = splat3w(environment->ambient);
    if (environment->sky_contribution > 0) {
        const vec3w sky =
            PLUMB_KERNEL(plumb_godot_radiance)(batch->view, &open_normal, splatw(ROUGHEST_LAYER));
        out->ambient = mix3w(out->ambient, scale3w(sky, environment->sky_light_energy),
                             environment->sky_contribution);
    }
    if (writes & PLUMB_WRITES_IRRADIANCE) {
        out->ambient = mix3w(out->ambient, xyzw(surface->irradiance), surface->irradiance.w);
    }
    out->mirrored =
        environment->reflects_sky ? base_reflection(batch, fragment, sample) : grey3w(splatw(0.0f));
    if (writes & PLUMB_WRITES_RADIANCE) {
        out->mirrored = mix3w(out->mirrored, xyzw(surface->radiance), surface->radiance.w);
    }
    if (environment->reflects_sky && (writes & PLUMB_WRITES_CLEARCOAT)) {
        add_clearcoat(batch->view, fragment, &open_normal, out);
    }
}
