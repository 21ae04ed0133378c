// How much of a light its shadow lets through: Godot's biases, and its default filter of four
// bilinear comparisons on a disc that each pixel turns its own way.
#include "godot/steps.h"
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
    vec2w turn; // the cosine and sine of the disc's angle
    maskw wanted;
} lookup;

// Interleaved gradient noise (Jimenez 2014).
static vec2w turn_of(const plumb_fragment *fragment)
{
    const floatw ramp = fragment->fragcoord.x * 0.06711056f + fragment->fragcoord.y * 0.00583715f;
    const floatw angle = fractw(52.9829189f * fractw(ramp)) * (2 * PLUMB_PI);
    return (vec2w){cosw(angle), sinw(angle)};
}

PLUMB_INLINE vec2w tap_of(const lookup *from, int tap)
{
    const vec2w turn = from->turn;
    return (vec2w){from->at.x + from->radius * (turn.x * disc[tap].x + turn.y * disc[tap].y),
                   from->at.y + from->radius * (turn.x * disc[tap].y - turn.y * disc[tap].x)};
}

PLUMB_INLINE plumb_footprint footprint_of(const plumb_shadow_reader *reader, vec2w at)
{
    return plumb_footprint_atw((vec2w){at.x + reader->nudge.x, at.y + reader->nudge.y});
}

// The share of the taps' texels that are farther from the light than the surface.
static floatw compare(plumb_shadow_reader *reader, bool sun, const lookup *from,
                      const plumb_footprint taps[TAPS])
{
    const plumb_atlas atlas = sun ? PLUMB_ATLAS_SUNS : PLUMB_ATLAS_LAMPS;
    floatw texels[TAPS][4];
    for (int tap = 0; tap < TAPS; tap++) {
        plumb_footprint_readw(reader, atlas, &taps[tap], from->wanted, texels[tap]);
    }
    const floatw depth = saturatew(from->depth) * (float)PLUMB_ATLAS_NEAREST + reader->nudge.z;
    floatw sum = {0};
    for (int tap = 0; tap < TAPS; tap++) {
        floatw passed[4];
        PLUMB_UNROLL
        for (int i = 0; i < 4; i++) {
            passed[i] = selectw(depth > texels[tap][i], 1.0f, 0.0f);
        }
        sum += plumb_footprint_blendw(&taps[tap], passed);
    }
    return sum * (1.0f / TAPS);
}

PLUMB_INLINE floatw filter_flat(plumb_shadow_reader *reader, bool sun, const lookup *from)
{
    plumb_footprint taps[TAPS];
    for (int tap = 0; tap < TAPS; tap++) {
        taps[tap] = footprint_of(reader, tap_of(from, tap));
    }
    return compare(reader, sun, from, taps);
}

// A tap that leaves its paraboloid's disc is folded back onto the other's.
static floatw filter_paraboloids(plumb_shadow_reader *reader, const plumb_shadow *shadow,
                                 const lookup *from, maskw on_second)
{
    const float half = shadow->size / 2;
    const plumb_vec2 *corners = shadow->corners;
    plumb_footprint taps[TAPS];
    for (int tap = 0; tap < TAPS; tap++) {
        const vec2w at = tap_of(from, tap);
        const floatw squared = at.x * at.x + at.y * at.y;
        const maskw folded = squared > 1.0f;
        floatw scale = splatw(half - 1);
        if (anyw(folded)) {
            scale = selectw(folded, scale * (2.0f / sqrtw(squared) - 1.0f), scale);
        }
        const maskw second = on_second ^ folded;
        const vec2w middle = {selectw(second, corners[1].x, corners[0].x) + half,
                              selectw(second, corners[1].y, corners[0].y) + half};
        taps[tap] = footprint_of(reader, (vec2w){middle.x + at.x * scale, middle.y + at.y * scale});
    }
    return compare(reader, false, from, taps);
}

// Before opacity.
static floatw sun_shadow(plumb_shadow_reader *reader, const plumb_light *light,
                         const plumb_fragment *fragment, lookup *from)
{
    const plumb_shadow *shadow = light->shadow;
    const floatw distance = -fragment->vertex.z;
    const float end = shadow->splits[shadow->split_count - 1].end;
    from->wanted &= distance < end;
    if (!anyw(from->wanted)) {
        return splatw(1.0f);
    }
    // The normal pushes across the light only, and less where the surface faces away.
    const vec3w to_light = negate3w(splat3w(light->direction));
    const vec3w normal = normalize3w(fragment->normal);
    const floatw facing = dot3w(normal, to_light);
    const vec3w sideways =
        scale3w(sub3w(normal, scale3w(to_light, facing)), 1.0f + minw(facing, 0.0f));
    from->at.x = from->at.y = from->depth = from->radius = splatw(0.0f);
    maskw left = from->wanted;
    for (const plumb_shadow_split *split = shadow->splits; anyw(left); split++) {
        const maskw here = left & (distance < split->end);
        left &= ~here;
        if (!anyw(here)) {
            continue;
        }
        const vec3w moved = add3w(add3w(fragment->vertex, scale3w(to_light, split->bias)),
                                  scale3w(sideways, split->normal_bias));
        const vec3w at = transform_pointw(&split->matrix, moved);
        from->at = (vec2w){selectw(here, at.x, from->at.x), selectw(here, at.y, from->at.y)};
        from->depth = selectw(here, at.z, from->depth);
        from->radius = selectw(here, split->radius, from->radius);
    }
    const floatw lit = filter_flat(reader, true, from);
    const floatw faded = lit + (1.0f - lit) * smoothstepw(shadow->fade_start, end, distance);
    return selectw(from->wanted, faded, 1.0f);
}

// How far the normal pushes a lookup, as a share of the distance from a lamp.
PLUMB_INLINE vec3w lamp_push(const plumb_shadow_split *split, const plumb_light_sample *sample)
{
    const floatw slant = 1.0f - absw(dot3w(sample->normal, sample->light));
    return scale3w(sample->normal, slant * split->normal_bias);
}

static floatw spot_shadow(plumb_shadow_reader *reader, const plumb_light *light, vec3w position,
                          const plumb_light_sample *sample, lookup *from)
{
    const plumb_shadow_split *split = &light->shadow->splits[0];
    const floatw distance = length3w(sub3w(splat3w(light->position), position));
    const vec3w moved = add3w(position, scale3w(lamp_push(split, sample), distance));
    const vec4w point = {moved.x, moved.y, moved.z, splatw(1.0f)};
    const vec4w at = transform4w(&split->matrix, point);
    const floatw inverse_w = 1.0f / at.w;
    from->at = (vec2w){at.x * inverse_w, at.y * inverse_w};
    from->depth = (at.z + split->bias) * inverse_w;
    from->radius = splatw(split->radius);
    return filter_flat(reader, false, from);
}

static floatw omni_shadow(plumb_shadow_reader *reader, const plumb_light *light, vec3w position,
                          const plumb_light_sample *sample, lookup *from)
{
    const plumb_shadow_split *split = &light->shadow->splits[0];
    const vec3w offset = sub3w(position, splat3w(light->position));
    const floatw distance = length3w(offset);
    const vec3w pushed = add3w(offset, scale3w(lamp_push(split, sample), distance));
    const vec3w to = transform3w(&split->matrix, pushed);
    const floatw length = length3w(to);
    const floatw scale = 1.0f / (length + absw(to.z));
    from->at = (vec2w){to.x * scale, to.y * scale};
    from->depth = 1.0f - (distance - split->bias) * (1 / light->range);
    from->radius = length * scale * (2 * split->radius / (light->shadow->size - 2));
    return filter_paraboloids(reader, light->shadow, from, to.z >= 0.0f);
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

PLUMB_INLINE floatw shadow_of(plumb_shadow_reader *reader, const plumb_light *light,
                              const plumb_fragment *fragment, const plumb_light_sample *sample,
                              lookup *from)
{
    if (light->type == PLUMB_LIGHT_DIRECTIONAL) {
        // Godot keeps a sun's shadow in 8 bits, rounded down.
        return floorw(sun_shadow(reader, light, fragment, from) * 255.0f) / 255.0f;
    }
    if (light->type == PLUMB_LIGHT_SPOT) {
        return spot_shadow(reader, light, fragment->vertex, sample, from);
    }
    return omni_shadow(reader, light, fragment->vertex, sample, from);
}

void PLUMB_KERNEL(plumb_godot_shadow)(const plumb_batch *batch, const plumb_light *light,
                                      const plumb_fragment *fragments, lit_batch *lit,
                                      group_set reached, shadow_use use)
{
    if (!receives(batch, light)) {
        return;
    }
    FOR_EACH_GROUP_IN(reached & ~lit->with_turns, group)
    {
        lit->turns[group] = turn_of(&fragments[group]);
    }
    lit->with_turns |= reached;
    FOR_EACH_GROUP_IN(reached, group)
    {
        plumb_light_sample *sample = &lit->samples[group];
        lookup from;
        from.turn = lit->turns[group];
        from.wanted = lanes_that_count(use, &fragments[group], sample);
        if (anyw(from.wanted)) {
            const floatw passed =
                shadow_of(batch->shadow_reader, light, &fragments[group], sample, &from);
            sample->attenuation *=
                selectw(from.wanted, 1.0f - (1.0f - passed) * light->shadow->opacity, 1.0f);
        }
    }
}

void PLUMB_KERNEL(plumb_godot_shadow_vertex_light)(const plumb_batch *batch,
                                                   const plumb_fragment *fragments, lit_batch *lit)
{
    const plumb_light *sun = batch->light_count > 0 ? batch->lights[0] : NULL;
    if (!sun || sun->type != PLUMB_LIGHT_DIRECTIONAL || !receives(batch, sun)) {
        return;
    }
    for (int group = 0; group < batch->count; group++) {
        const plumb_fragment *fragment = &fragments[group];
        lookup from = {.turn = turn_of(fragment), .wanted = fragment->covered};
        const floatw blocked = 1.0f - sun_shadow(batch->shadow_reader, sun, fragment, &from);
        plumb_light_sample *sample = &lit->samples[group];
        sample->diffuse_light =
            scale3w(sample->diffuse_light, 1.0f - blocked * fragment->vertex_sun_shares.x);
        sample->specular_light =
            scale3w(sample->specular_light, 1.0f - blocked * fragment->vertex_sun_shares.y);
    }
}
