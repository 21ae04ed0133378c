// The built-in terms, summed over the lights. Lights are the outer loop: a light's choices are made
// once, and the groups' long chains of dependent operations overlap.
#include "godot/rare_terms.h"
#include "godot/steps.h"

#define RARE_OUTPUTS                                                                               \
    (PLUMB_WRITES_RIM | PLUMB_WRITES_CLEARCOAT | PLUMB_WRITES_ANISOTROPY | PLUMB_WRITES_BACKLIGHT)

// What every light needs of one group. Fresnel is F0 * (1 - S) + F90 * S, so the lobe is summed
// once under each weight and the material's colours stay out of the loop.
typedef struct point {
    floatw n_dot_v, view_weight;
    floatw alpha;         // of GGX; 0 where there is no highlight
    floatw diffuse_scale; // 1 / pi; 0 for a pure metal
    maskw has_lobe;       // where the next two have been added to
    vec3w facing, grazing;
    floatw weight, l_dot_h; // of the light in hand
} point;

typedef struct rare_point {
    vec3w rim, coat_normal;
    grain axes;
    floatw unshadowed; // the attenuation of the light in hand
} rare_point;

static bool is_common(const plumb_render_state *state)
{
    return (state->diffuse == PLUMB_DIFFUSE_LAMBERT || state->diffuse == PLUMB_DIFFUSE_BURLEY) &&
           state->specular != PLUMB_SPECULAR_TOON && !(state->writes & RARE_OUTPUTS) &&
           !(state->modes & PLUMB_MODE_SHADOW_TO_OPACITY);
}

PLUMB_INLINE void start_point(const plumb_fragment *fragment, const plumb_light_sample *sample,
                              point *out)
{
    const floatw roughness = maxw(sample->roughness, 0.0f);
    out->n_dot_v = view_cosine(sample->normal, fragment->view);
    out->view_weight = schlick_weight(out->n_dot_v);
    out->alpha = roughness * roughness;
    out->diffuse_scale = selectw(fragment->surface.metallic < 1.0f, INV_PI, 0.0f);
    out->has_lobe = splat_intw(0);
    out->facing = out->grazing = grey3w(splatw(0.0f));
}

static void start_rare_point(uint32_t writes, const plumb_fragment *fragment,
                             const plumb_light_sample *sample, const point *at, rare_point *out)
{
    if (writes & PLUMB_WRITES_RIM) {
        out->rim = rim_color(&fragment->surface, at->n_dot_v, sample->roughness);
    }
    if (writes & PLUMB_WRITES_CLEARCOAT) {
        out->coat_normal = normalize3w(fragment->normal);
    }
    if (writes & PLUMB_WRITES_ANISOTROPY) {
        out->axes = grain_of(fragment, at->alpha);
    }
}

// A normal of no length is NaN by now, and counts as facing the light, as a GPU's min() has it.
PLUMB_INLINE floatw light_cosine(const plumb_light_sample *sample)
{
    return minw(dot3w(sample->normal, sample->light), 1.0f);
}

// Leaves the lobe for add_lobe. A loop that waits on this division has too long a chain to overlap.
PLUMB_INLINE void weigh_lobe(point *at, halfway half, maskw active, floatw weight)
{
    at->weight = selectw(active, weight, 0.0f);
    at->l_dot_h = light_dot_half(half);
    at->has_lobe |= active;
}

PLUMB_INLINE void add_lobe(point *at, plumb_vec3 color)
{
    const floatw grazing = at->weight * schlick_weight(at->l_dot_h);
    at->facing = add_weighted(at->facing, color, at->weight - grazing);
    at->grazing = add_weighted(at->grazing, color, grazing);
}

// Lambert or Burley with GGX or no highlight, all of which are zero where the light is behind.
// Returns whether a lobe is left to add.
PLUMB_INLINE bool add_common_light(bool burley, bool ggx, const plumb_light_source *source,
                                   vec3w view, plumb_light_sample *sample, point *at)
{
    const floatw n_dot_l = light_cosine(sample);
    const maskw active = sample->active & (n_dot_l > 0.0f);
    if (!anyw(active)) {
        return false;
    }
    const halfway half = halfway_between(view, sample->light);
    floatw diffuse = n_dot_l * at->diffuse_scale * sample->attenuation;
    if (burley) {
        diffuse *= burley_factor(half, sample->roughness, at->view_weight, n_dot_l);
    }
    sample->diffuse_light =
        add_weighted(sample->diffuse_light, source->light_color, selectw(active, diffuse, 0.0f));
    if (ggx) {
        const floatw lobe = ggx_lobe(sample->normal, half, n_dot_l, at->n_dot_v, at->alpha);
        const floatw weight = lobe * (sample->attenuation * source->specular_amount);
        weigh_lobe(at, half, active, weight);
    }
    return ggx;
}

// Times pi.
PLUMB_INLINE floatw any_diffuse(plumb_diffuse mode, const plumb_light_sample *sample,
                                const point *at, halfway half, floatw cosine)
{
    const floatw n_dot_l = maxw(cosine, 0.0f);
    switch (mode) {
    case PLUMB_DIFFUSE_LAMBERT_WRAP:
        return wrapped_diffuse(cosine, sample->roughness);
    case PLUMB_DIFFUSE_TOON:
        return toon_diffuse(cosine, sample->roughness);
    case PLUMB_DIFFUSE_BURLEY:
        return n_dot_l * burley_factor(half, sample->roughness, at->view_weight, n_dot_l);
    default:
        return n_dot_l;
    }
}

// All that goes into the diffuse sum.
PLUMB_INLINE vec3w rare_diffuse(const plumb_render_state *state, const plumb_light_source *source,
                                const plumb_fragment *fragment, const plumb_light_sample *sample,
                                const point *at, const rare_point *rare, floatw diffuse)
{
    vec3w sum = grey3w(diffuse * at->diffuse_scale);
    if (state->writes & PLUMB_WRITES_BACKLIGHT) {
        sum = add3w(sum, scale3w(fragment->surface.backlight, at->diffuse_scale - sum.x));
    }
    if (state->writes & PLUMB_WRITES_RIM) {
        sum = add3w(sum, rare->rim);
    }
    if (state->specular == PLUMB_SPECULAR_TOON) {
        const floatw highlight =
            toon_highlight(sample->normal, sample->light, fragment->view, sample->roughness);
        sum = add3w(sum, grey3w(highlight * source->specular_amount));
    }
    return sum;
}

PLUMB_INLINE floatw any_lobe(uint32_t writes, vec3w view, const plumb_light_sample *sample,
                             const point *at, const rare_point *rare, halfway half, floatw n_dot_l)
{
    if (writes & PLUMB_WRITES_ANISOTROPY) {
        return anisotropic_distribution(&rare->axes, sample->normal, normalize3w(half.vector)) *
               anisotropic_visibility(&rare->axes, sample->light, view, n_dot_l, at->n_dot_v) *
               n_dot_l;
    }
    return ggx_lobe(sample->normal, half, n_dot_l, at->n_dot_v, at->alpha);
}

static void add_rare_light(const plumb_render_state *state, const plumb_light_source *source,
                           plumb_fragment *fragment, plumb_light_sample *sample, point *at,
                           const rare_point *rare)
{
    const floatw cosine = light_cosine(sample);
    const halfway half = halfway_between(fragment->view, sample->light);
    const vec3w arriving = scale3w(splat3w(source->light_color), sample->attenuation);
    const vec3w diffuse = rare_diffuse(state, source, fragment, sample, at, rare,
                                       any_diffuse(state->diffuse, sample, at, half, cosine));
    sample->diffuse_light =
        select3w(sample->active, add3w(sample->diffuse_light, mul3w(arriving, diffuse)),
                 sample->diffuse_light);
    if (state->writes & PLUMB_WRITES_RIM) {
        // No shadow falls on a rim, so it gets back what the shadow took.
        const floatw taken = rare->unshadowed - sample->attenuation;
        const vec3w rim = mul3w(scale3w(splat3w(source->light_color), taken), rare->rim);
        sample->diffuse_light = select3w(sample->active & (taken > 0.0f),
                                         add3w(sample->diffuse_light, rim), sample->diffuse_light);
    }

    const maskw in_front = sample->active & (cosine > 0.0f);
    const floatw amount = sample->attenuation * source->specular_amount;
    if (state->specular == PLUMB_SPECULAR_SCHLICK_GGX) {
        const floatw lobe = any_lobe(state->writes, fragment->view, sample, at, rare, half, cosine);
        weigh_lobe(at, half, in_front, lobe * amount);
        add_lobe(at, source->light_color);
    }
    if (state->writes & PLUMB_WRITES_CLEARCOAT) {
        const floatw coat = clearcoat_lobe(&fragment->surface, rare->coat_normal, half, cosine);
        sample->specular_light = add_weighted(sample->specular_light, source->light_color,
                                              selectw(in_front, coat * amount, 0.0f));
    }
    if (state->modes & PLUMB_MODE_SHADOW_TO_OPACITY) {
        const floatw shade = minw(fragment->result.w, saturatew(1.0f - sample->attenuation));
        fragment->result.w = selectw(sample->active, shade, fragment->result.w);
    }
}

static void sum_common_lights(const plumb_batch *batch, const plumb_fragment *fragments,
                              lit_batch *lit, point *points)
{
    const bool burley = batch->prepared->state.diffuse == PLUMB_DIFFUSE_BURLEY;
    const bool ggx = batch->prepared->state.specular == PLUMB_SPECULAR_SCHLICK_GGX;
    for (int i = 0; i < batch->light_count; i++) {
        const group_set reached = PLUMB_KERNEL(plumb_godot_reach)(batch->lights[i], lit->positions,
                                                                  lit->samples, lit->groups);
        const plumb_light_source source = PLUMB_KERNEL(plumb_godot_source)(batch->lights[i]);
        if (batch->lights[i]->shadow) {
            PLUMB_KERNEL(plumb_godot_shadow)
            (batch, batch->lights[i], fragments, lit, reached, SHADOW_IN_FRONT);
        }
        group_set with_lobe = 0;
        FOR_EACH_GROUP_IN(reached, group)
        {
            const bool has_lobe = add_common_light(burley, ggx, &source, fragments[group].view,
                                                   &lit->samples[group], &points[group]);
            with_lobe |= (group_set)has_lobe << group;
        }
        FOR_EACH_GROUP_IN(with_lobe, group)
        {
            add_lobe(&points[group], source.light_color);
        }
    }
}

static void sum_rare_lights(const plumb_batch *batch, plumb_fragment *fragments, lit_batch *lit,
                            point *points)
{
    const plumb_render_state *state = &batch->prepared->state;
    rare_point rare[PLUMB_BATCH_GROUPS];
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        start_rare_point(state->writes, &fragments[group], &lit->samples[group], &points[group],
                         &rare[group]);
    }
    for (int i = 0; i < batch->light_count; i++) {
        const group_set reached = PLUMB_KERNEL(plumb_godot_reach)(batch->lights[i], lit->positions,
                                                                  lit->samples, lit->groups);
        const plumb_light_source source = PLUMB_KERNEL(plumb_godot_source)(batch->lights[i]);
        FOR_EACH_GROUP_IN(state->writes & PLUMB_WRITES_RIM ? reached : 0, group)
        {
            rare[group].unshadowed = lit->samples[group].attenuation;
        }
        PLUMB_KERNEL(plumb_godot_shadow)
        (batch, batch->lights[i], fragments, lit, reached, SHADOW_ALL_ROUND);
        FOR_EACH_GROUP_IN(reached, group)
        {
            add_rare_light(state, &source, &fragments[group], &lit->samples[group], &points[group],
                           &rare[group]);
        }
    }
}

// Godot reads the table along with the ambient light, and not for toon materials.
static bool is_compensated(const plumb_render_state *state)
{
    return state->diffuse != PLUMB_DIFFUSE_TOON &&
           !(state->modes & PLUMB_MODE_AMBIENT_LIGHT_DISABLED);
}

// Puts the material's colours into the summed lobes.
static void finish_lobes(const plumb_batch *batch, const plumb_fragment *fragments,
                         const point *points, lit_batch *lit)
{
    plumb_light_sample *samples = lit->samples;
    const bool compensated = is_compensated(&batch->prepared->state);
    group_set with_lobe = 0;
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        with_lobe |= (group_set)anyw(points[group].has_lobe) << group;
    }
    dfg_place places[PLUMB_BATCH_GROUPS];
    FOR_EACH_GROUP_IN(compensated ? with_lobe : 0, group)
    {
        places[group] = dfg_place_of(points[group].n_dot_v, samples[group].roughness);
    }
    floatw totals[PLUMB_BATCH_GROUPS];
    FOR_EACH_GROUP_IN(compensated ? with_lobe : 0, group)
    {
        totals[group] = dfg_read(&plumb_dfg_total, &places[group]);
    }
    FOR_EACH_GROUP_IN(with_lobe, group)
    {
        const plumb_surface *surface = &fragments[group].surface;
        const point *at = &points[group];
        const vec3w f0 = facing_reflectance(surface);
        vec3w lobe = add3w(mul3w(f0, at->facing),
                           scale3w(at->grazing, grazing_reflectance(f0, surface->metallic)));
        if (compensated) {
            lobe = mul3w(lobe, energy_compensation(f0, totals[group]));
        }
        const vec3w coat = samples[group].specular_light;
        samples[group].specular_light = select3w(at->has_lobe, add3w(coat, lobe), coat);
    }
}

void PLUMB_KERNEL(plumb_godot_direct_light)(const plumb_batch *batch, plumb_fragment *fragments,
                                            lit_batch *lit)
{
    const plumb_render_state *state = &batch->prepared->state;
    point points[PLUMB_BATCH_GROUPS];
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        start_point(&fragments[group], &lit->samples[group], &points[group]);
    }
    if (is_common(state)) {
        sum_common_lights(batch, fragments, lit, points);
    } else {
        sum_rare_lights(batch, fragments, lit, points);
    }
    finish_lobes(batch, fragments, points, lit);
}
