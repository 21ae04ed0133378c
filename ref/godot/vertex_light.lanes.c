// vertex_lighting: a cheaper model, which ignores light_specular and has no Burley, toon or GGX.
#include "godot/rare_terms.h"
#include "godot/steps.h"

PLUMB_INLINE floatw shininess_of(floatw roughness)
{
    const floatw gloss = 1.2f - roughness;
    const floatw gloss_squared = gloss * gloss;
    return gloss * gloss_squared * gloss_squared * 2000.0f;
}

// Normalised Blinn-Phong.
PLUMB_INLINE floatw blinn_lobe(vec3w normal, vec3w light, vec3w view, floatw shininess)
{
    const floatw n_dot_h = saturatew(dot3w(normal, normalize3w(add3w(view, light))));
    return poww(n_dot_h, shininess) * (shininess + 2.0f) * (0.125f * INV_PI);
}

PLUMB_INLINE floatw brightness(vec3w color)
{
    return color.x + color.y + color.z;
}

PLUMB_INLINE floatw share_of(floatw part, floatw whole)
{
    return selectw(whole > part, part / whole, 1.0f);
}

void PLUMB_KERNEL(plumb_godot_light_vertices)(const plumb_batch *batch,
                                              const plumb_vertex *vertices, vec3w *diffuse,
                                              vec3w *specular, vec2w *sun_shares)
{
    const plumb_render_state *state = &batch->prepared->state;
    // As in Godot, the normal keeps the length that the node's scale gives it.
    const vec3w normal = vertices->normal;
    const vec3w view = negate3w(normalize3w(vertices->vertex));
    const floatw shininess = shininess_of(vertices->roughness);
    *diffuse = *specular = grey3w(splatw(0.0f));
    vec2w first = {0};
    for (int i = 0; i < batch->light_count; i++) {
        plumb_light_sample sample;
        if (!PLUMB_KERNEL(plumb_godot_reach)(batch->lights[i], &vertices->vertex, &sample, 1)) {
            continue;
        }
        const plumb_vec3 color = PLUMB_KERNEL(plumb_godot_source)(batch->lights[i]).light_color;
        const floatw n_dot_l = saturatew(dot3w(normal, sample.light));
        const floatw lambert = state->diffuse == PLUMB_DIFFUSE_LAMBERT_WRAP
                                   ? wrapped_diffuse(n_dot_l, vertices->roughness)
                                   : n_dot_l;
        *diffuse = add_weighted(
            *diffuse, color, selectw(sample.active, lambert * INV_PI * sample.attenuation, 0.0f));
        if (state->specular != PLUMB_SPECULAR_DISABLED) {
            const floatw lobe = blinn_lobe(normal, sample.light, view, shininess) * n_dot_l;
            *specular = add_weighted(*specular, color,
                                     selectw(sample.active, lobe * sample.attenuation, 0.0f));
        }
        if (i == 0) {
            first = (vec2w){brightness(*diffuse), brightness(*specular)};
        }
    }
    *sun_shares =
        (vec2w){share_of(first.x, brightness(*diffuse)), share_of(first.y, brightness(*specular))};
}
