// How much a surface mirrors of the sky, or of a shader's RADIANCE.
#include "godot/steps.h"
#include "godot/terms.h"
#include "plumbline/lane_maths.h"

// Little ambient light suggests an enclosed place, where mirroring the sky would be wrong. Smooth
// metals are spared the most.
PLUMB_INLINE floatw ambient_occlusion(vec3w ambient, floatw roughness, floatw metallic)
{
    const floatw luma = ambient.x * 0.3f + ambient.y * 0.59f + ambient.z * 0.11f;
    const floatw open = minw(luma * 8.0f, 1.0f);
    return maxw(minw((1.0f - roughness) * metallic * open * 10.0f, 1.0f), open);
}

// The share of the specular cone that lies in the cone of open directions about the bent normal
// (Jimenez 2016, with Oat and Sander's overlap of two caps).
static floatw cone_occlusion(const plumb_fragment *fragment, const plumb_light_sample *sample)
{
    const float log2_of_10 = 3.32192809f;
    const vec3w bent =
        normalize3w(mapped_direction(fragment, sample->normal, fragment->surface.bent_normal_map));
    const floatw roughness = maxw(sample->roughness, 0.01f);
    const floatw cos_open = sqrtw(1.0f - fragment->surface.ao);
    const floatw cos_lobe = exp2w(-log2_of_10 * roughness * roughness);
    const floatw open = acosw(cos_open);
    const floatw lobe = acosw(cos_lobe);
    const floatw apart =
        acosw(clampw(dot3w(bent, mirror_about(fragment->view, sample->normal)), -1.0f, 1.0f));
    const floatw nested = absw(open - lobe);
    const floatw overlap = 1.0f - saturatew((apart - nested) / (open + lobe - nested));
    const floatw smaller_cap = 1.0f - maxw(cos_open, cos_lobe);
    return smoothstepw(0.0f, 1.0f, overlap) * smaller_cap / (1.0f - cos_lobe);
}

PLUMB_INLINE floatw occlusion(const plumb_render_state *state, const plumb_fragment *fragment,
                              const plumb_light_sample *sample, vec3w ambient)
{
    if (state->modes & PLUMB_MODE_SPECULAR_OCCLUSION_DISABLED) {
        return splatw(1.0f);
    }
    if (state->writes & PLUMB_WRITES_BENT_NORMAL_MAP) {
        return cone_occlusion(fragment, sample);
    }
    return ambient_occlusion(scale3w(ambient, fragment->surface.ao), sample->roughness,
                             fragment->surface.metallic);
}

PLUMB_INLINE vec3w split_sum_reflectance(const plumb_surface *surface, floatw total, floatw fresnel)
{
    const vec3w f0 = facing_reflectance(surface);
    const floatw f90 = clampw(50.0f * f0.y, surface->metallic, 1.0f);
    return mul3w(energy_compensation(f0, total),
                 add3w(scale3w(sub3w(grey3w(f90), f0), fresnel), scale3w(f0, total)));
}

PLUMB_INLINE vec3w toon_reflectance(const plumb_surface *surface)
{
    return scale3w(surface->albedo, surface->specular * surface->metallic * 2.0f);
}

void PLUMB_KERNEL(plumb_godot_reflect)(const plumb_batch *batch, plumb_fragment *fragments,
                                       const lit_batch *lit, const indirect_light *light)
{
    const plumb_render_state *state = &batch->prepared->state;
    dfg_place places[PLUMB_BATCH_GROUPS];
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        const plumb_light_sample *sample = &lit->samples[group];
        places[group] =
            dfg_place_of(view_cosine(sample->normal, fragments[group].view), sample->roughness);
    }
    floatw totals[PLUMB_BATCH_GROUPS];
    floatw fresnels[PLUMB_BATCH_GROUPS];
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        totals[group] = dfg_read(&plumb_dfg_total, &places[group]);
        fresnels[group] = dfg_read(&plumb_dfg_fresnel, &places[group]);
    }
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        plumb_fragment *fragment = &fragments[group];
        const vec3w reflectance =
            state->diffuse == PLUMB_DIFFUSE_TOON
                ? toon_reflectance(&fragment->surface)
                : split_sum_reflectance(&fragment->surface, totals[group], fresnels[group]);
        const vec3w share = scale3w(
            reflectance, occlusion(state, fragment, &lit->samples[group], light->ambient[group]));
        set_color(fragment, add3w(xyzw(fragment->result), mul3w(light->mirrored[group], share)));
    }
}
