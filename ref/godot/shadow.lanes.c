// How much of a light its shadow lets through: Godot's biases, and its default filter of four
// bilinear comparisons on a disc that each pixel turns its own way.
#include "godot/noise.h"
#include "godot/steps.h"
#include "plumbline/lane_halves.h"
#include "plumbline/lane_maths.h"
#include "plumbline/shadow_texels.h"

enum {
    TAPS = 4
};

// Vogel's disc: radius sqrt((i + 0.5) / 4) at 2.4 i radians.
static const plumb_vec2 disc[TAPS] = {{0.353553391f, 0.0f},
                                      {-0.451559586f, 0.413635033f},
                                      {0.06917402f, -0.787537272f},
                                      {0.569060547f, 0.742408306f}};

// Where one group looks, in any atlas.
typedef struct lookup {
    vec2w at;
    floatw depth, radius;
    maskw wanted;
    maskw on_second; // of an omni light's paraboloids
    floatw passed;   // the share of the light, before fading and opacity
} lookup;

// The cosine and sine of the disc's angle.
static void find_turns(const plumb_fragment *fragments, group_set groups, lit_batch *lit)
{
    groups &= ~lit->with_turns;
    lit->with_turns |= groups;
    plumb_split_angle angles[PLUMB_BATCH_GROUPS];
    FOR_EACH_GROUP_IN(groups, group)
    {
        const vec2w pixel = {fragments[group].fragcoord.x, fragments[group].fragcoord.y};
        angles[group] = plumb_split_into_quarters(gradient_noise(pixel, 0) * (2 * PLUMB_PI));
    }
    FOR_EACH_GROUP_IN(groups, group)
    {
        const plumb_reduced_angle angle = plumb_reduce_angle(angles[group]);
        lit->turns[group] = (vec2w){plumb_sin_turned(angle, 1), plumb_sin_turned(angle, 0)};
    }
}

PLUMB_INLINE vec2w tap_of(const lookup *from, vec2w turn, int tap)
{
    return (vec2w){from->at.x + from->radius * (turn.x * disc[tap].x + turn.y * disc[tap].y),
                   from->at.y + from->radius * (turn.x * disc[tap].y - turn.y * disc[tap].x)};
}

// A tap that leaves its paraboloid's disc is folded back onto the other's.
PLUMB_INLINE vec2w on_paraboloids(const plumb_shadow *shadow, vec2w at, maskw on_second)
{
    const float half = shadow->size / 2;
    const plumb_vec2 *corners = shadow->corners;
    const floatw squared = at.x * at.x + at.y * at.y;
    const maskw folded = squared > 1.0f;
    floatw scale = splatw(half - 1);
    if (anyw(folded)) {
        scale = selectw(folded, scale * (2.0f / sqrtw(squared) - 1.0f), scale);
    }
    const maskw second = on_second ^ folded;
    const vec2w middle = {selectw(second, corners[1].x, corners[0].x) + half,
                          selectw(second, corners[1].y, corners[0].y) + half};
    return (vec2w){middle.x + at.x * scale, middle.y + at.y * scale};
}

// The share of the taps' texels that are farther from the light than the surface.
PLUMB_INLINE floatw compare(floatw depth, const plumb_footprint taps[TAPS],
                            const plumb_footprint_words texels[TAPS])
{
    const intw farthest_blocker = to_int_in_rangew(ceilw(depth));
    // Mostly, all pass.
    const intw passing = min_intw(farthest_blocker - 1, splat_intw(PLUMB_ATLAS_NEAREST));
    const intw both = (intw)((uintw)passing << 16) | passing;
    intw blocked = passing < 0;
    PLUMB_UNROLL
    for (int i = 0; i < TAPS * 2; i++) {
        blocked |= excess_halvesw(texels[i / 2].words[i % 2], both);
    }
    if (allw(blocked == 0)) {
        return splatw(1.0f);
    }
    floatw sum = {0};
    PLUMB_UNROLL
    for (int tap = 0; tap < TAPS; tap++) {
        floatw passed[4];
        PLUMB_UNROLL
        for (int i = 0; i < 4; i++) {
            const intw texel = (intw)((uintw)texels[tap].words[i % 2] >> 16 * (i / 2) & 0xffff);
            passed[i] = (floatw)((texel < farthest_blocker) & (intw)splatw(1.0f));
        }
        sum += plumb_footprint_blendw(plumb_footprint_sharesw(&taps[tap]), passed);
    }
    return sum * (1.0f / TAPS);
}

static void filter(plumb_shadow_reader *reader, const plumb_light *light, const vec2w *turn,
                   lookup *from)
{
    plumb_footprint taps[TAPS];
    PLUMB_UNROLL
    for (int tap = 0; tap < TAPS; tap++) {
        vec2w at = tap_of(from, *turn, tap);
        if (light->type == PLUMB_LIGHT_OMNI) {
            at = on_paraboloids(light->shadow, at, from->on_second);
        }
        taps[tap] = plumb_footprint_atw((vec2w){at.x + reader->nudge.x, at.y + reader->nudge.y});
    }
    plumb_footprint_words texels[TAPS];
    plumb_footprints_readw(
        reader, light->type == PLUMB_LIGHT_DIRECTIONAL ? PLUMB_ATLAS_SUNS : PLUMB_ATLAS_LAMPS, taps,
        TAPS, from->wanted, texels);
    from->passed = compare(saturatew(from->depth) * (float)PLUMB_ATLAS_NEAREST + reader->nudge.z,
                           taps, texels);
}

static float end_of(const plumb_shadow *shadow)
{
    return shadow->splits[shadow->split_count - 1].end;
}

// The normal pushes across the light only, and less where the surface faces away.
PLUMB_INLINE vec3w sun_push(const plumb_light *light, const plumb_fragment *fragment)
{
    const vec3w to_light = negate3w(splat3w(light->direction));
    const vec3w normal = normalize3w(fragment->normal);
    const floatw facing = dot3w(normal, to_light);
    return scale3w(sub3w(normal, scale3w(to_light, facing)), 1.0f + minw(facing, 0.0f));
}

PLUMB_INLINE void aim_at_sun(const plumb_light *light, vec3w position, vec3w push, lookup *from)
{
    const vec3w to_light = negate3w(splat3w(light->direction));
    from->at.x = from->at.y = from->depth = from->radius = splatw(0.0f);
    maskw left = from->wanted;
    for (const plumb_shadow_split *split = light->shadow->splits; anyw(left); split++) {
        const maskw here = left & (-position.z < split->end);
        left &= ~here;
        if (!anyw(here)) {
            continue;
        }
        const vec3w moved = add3w(add3w(position, scale3w(to_light, split->bias)),
                                  scale3w(push, split->normal_bias));
        const vec3w at = transform_pointw(&split->matrix, moved);
        from->at = (vec2w){selectw(here, at.x, from->at.x), selectw(here, at.y, from->at.y)};
        from->depth = selectw(here, at.z, from->depth);
        from->radius = selectw(here, split->radius, from->radius);
    }
}

PLUMB_INLINE floatw faded_sun(const plumb_shadow *shadow, const plumb_fragment *fragment,
                              const lookup *from)
{
    const floatw fade = smoothstepw(shadow->fade_start, end_of(shadow), -fragment->vertex.z);
    return selectw(from->wanted, from->passed + (1.0f - from->passed) * fade, 1.0f);
}

// How far the normal pushes a lookup, as a share of the distance from a lamp.
PLUMB_INLINE vec3w lamp_push(const plumb_shadow_split *split, const plumb_light_sample *sample)
{
    const floatw slant = 1.0f - absw(dot3w(sample->normal, sample->light));
    return scale3w(sample->normal, slant * split->normal_bias);
}

PLUMB_INLINE void aim_at_spot(const plumb_light *light, vec3w position, vec3w push, lookup *from)
{
    const plumb_shadow_split *split = &light->shadow->splits[0];
    const floatw distance = length3w(sub3w(splat3w(light->position), position));
    const vec3w moved = add3w(position, scale3w(push, distance));
    const vec4w point = {moved.x, moved.y, moved.z, splatw(1.0f)};
    const vec4w at = transform4w(&split->matrix, point);
    const floatw inverse_w = 1.0f / at.w;
    from->at = (vec2w){at.x * inverse_w, at.y * inverse_w};
    from->depth = (at.z + split->bias) * inverse_w;
    from->radius = splatw(split->radius);
}

PLUMB_INLINE void aim_at_omni(const plumb_light *light, vec3w position, vec3w push, lookup *from)
{
    const plumb_shadow_split *split = &light->shadow->splits[0];
    const vec3w offset = sub3w(position, splat3w(light->position));
    const floatw distance = length3w(offset);
    const vec3w to = transform3w(&split->matrix, add3w(offset, scale3w(push, distance)));
    const floatw length = length3w(to);
    const floatw scale = 1.0f / (length + absw(to.z));
    from->at = (vec2w){to.x * scale, to.y * scale};
    from->depth = 1.0f - (distance - split->bias) * (1 / light->range);
    from->radius = length * scale * (2 * split->radius / (light->shadow->size - 2));
    from->on_second = to.z >= 0.0f;
}

// Sets `passed` in the groups that have a wanted lane, and returns those. Each step is a loop of
// its own, so that the groups' long chains of operations overlap.
static group_set look_up(const plumb_batch *batch, const plumb_light *light,
                         const plumb_fragment *fragments, lit_batch *lit, group_set among,
                         lookup *lookups)
{
    const bool sun = light->type == PLUMB_LIGHT_DIRECTIONAL;
    group_set groups = 0;
    FOR_EACH_GROUP_IN(among, group)
    {
        if (sun) {
            lookups[group].wanted &= -fragments[group].vertex.z < end_of(light->shadow);
        }
        groups |= (group_set)anyw(lookups[group].wanted) << group;
    }
    find_turns(fragments, groups, lit);
    vec3w pushes[PLUMB_BATCH_GROUPS];
    FOR_EACH_GROUP_IN(groups, group)
    {
        pushes[group] = sun ? sun_push(light, &fragments[group])
                            : lamp_push(&light->shadow->splits[0], &lit->samples[group]);
    }
    FOR_EACH_GROUP_IN(groups, group)
    {
        if (sun) {
            aim_at_sun(light, fragments[group].vertex, pushes[group], &lookups[group]);
        } else if (light->type == PLUMB_LIGHT_SPOT) {
            aim_at_spot(light, fragments[group].vertex, pushes[group], &lookups[group]);
        } else {
            aim_at_omni(light, fragments[group].vertex, pushes[group], &lookups[group]);
        }
    }
    FOR_EACH_GROUP_IN(groups, group)
    {
        filter(batch->shadow_reader, light, &lit->turns[group], &lookups[group]);
    }
    return groups;
}

static bool receives(const plumb_batch *batch, const plumb_light *light)
{
    return light->shadow && light->shadow->opacity > 0.001f &&
           !(batch->prepared->state.modes & PLUMB_MODE_SHADOWS_DISABLED);
}

// light() may take derivatives of ATTENUATION, so it needs the helper lanes too.
PLUMB_INLINE maskw lanes_that_count(shadow_use use, const plumb_fragment *fragment,
                                    const plumb_light_sample *sample)
{
    if (use == SHADOW_FOR_SHADER) {
        return sample->active;
    }
    const maskw shown = sample->active & fragment->covered & ~fragment->discarded;
    if (use == SHADOW_ALL_ROUND) {
        return shown;
    }
    return shown & ~(dot3w(sample->normal, sample->light) <= 0.0f);
}

void PLUMB_KERNEL(plumb_godot_shadow)(const plumb_batch *batch, const plumb_light *light,
                                      const plumb_fragment *fragments, lit_batch *lit,
                                      group_set reached, shadow_use use)
{
    if (!receives(batch, light)) {
        return;
    }
    lookup lookups[PLUMB_BATCH_GROUPS];
    FOR_EACH_GROUP_IN(reached, group)
    {
        lookups[group].wanted = lanes_that_count(use, &fragments[group], &lit->samples[group]);
    }
    FOR_EACH_GROUP_IN(look_up(batch, light, fragments, lit, reached, lookups), group)
    {
        const lookup *from = &lookups[group];
        floatw passed = from->passed;
        if (light->type == PLUMB_LIGHT_DIRECTIONAL) {
            // Godot keeps a sun's shadow in 8 bits, rounded down.
            passed = floorw(faded_sun(light->shadow, &fragments[group], from) * 255.0f) / 255.0f;
        }
        lit->samples[group].attenuation *=
            selectw(from->wanted, 1.0f - (1.0f - passed) * light->shadow->opacity, 1.0f);
    }
}

void PLUMB_KERNEL(plumb_godot_shadow_vertex_light)(const plumb_batch *batch,
                                                   const plumb_fragment *fragments, lit_batch *lit)
{
    const plumb_light *sun = batch->light_count > 0 ? batch->lights[0] : NULL;
    if (!sun || sun->type != PLUMB_LIGHT_DIRECTIONAL || !receives(batch, sun)) {
        return;
    }
    lookup lookups[PLUMB_BATCH_GROUPS];
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        lookups[group] = (lookup){.wanted = fragments[group].covered};
    }
    look_up(batch, sun, fragments, lit, lit->groups, lookups);
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        const plumb_fragment *fragment = &fragments[group];
        const floatw blocked = 1.0f - faded_sun(sun->shadow, fragment, &lookups[group]);
        plumb_light_sample *sample = &lit->samples[group];
        sample->diffuse_light =
            scale3w(sample->diffuse_light, 1.0f - blocked * fragment->vertex_sun_shares.x);
        sample->specular_light =
            scale3w(sample->specular_light, 1.0f - blocked * fragment->vertex_sun_shares.y);
    }
}
