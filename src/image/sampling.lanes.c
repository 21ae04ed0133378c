// texture, textureLod, textureGrad and textureQueryLod.
#include "plumbline/sampling.h"

#include "image/sampling_footprint.h"
#include "image/sampling_general.h"
#include "image/sampling_usual.h"

enum {
    RUN_GROUPS = MAX_ANISOTROPY,
};

// Filters up to RUN_GROUPS groups of points that share one choice of levels. `out` may be `at`.
PLUMB_INLINE void filter(const plumb_sampler *sampler, const vec4w *at, int count,
                         const level_choice *choice, vec4w *out)
{
    const plumb_texture *texture = sampler->texture;
    const bool quick =
        is_flat_with_one_filter(sampler) && allw(choice->level == spread_lane(choice->level, 0));
    if (quick && !texture->is_float) {
        usual_reads reads[RUN_GROUPS];
        for (int i = 0; i < count; i++) {
            plan_usual(sampler, &at[i], choice, &reads[i]);
        }
        for (int i = 0; i < count; i++) {
            out[i] = mix_usual(texture, &reads[i]);
        }
    } else if (quick && count == 1 && !anyw(choice->next_weight != 0)) {
        const texture_point point = flat_point(sampler, at);
        const texel_patch patch =
            flat_patch(sampler, &point, level_of_each_quad(texture->levels, choice->level));
        *out = mix_float_patch(texture, &patch);
    } else {
        for (int i = 0; i < count; i++) {
            filter_any(sampler, &at[i], choice, &out[i]);
        }
    }
}

// Vulkan's example filter: the mean of taps that cut the long axis into equal parts.
__attribute__((noinline)) static void filter_along(const plumb_sampler *sampler,
                                                   const vec4w *centre, const footprint *area,
                                                   const level_choice *choice, vec4w *out)
{
    vec4w taps[MAX_ANISOTROPY];
    int count = 0;
    do {
        const floatw offset = (float)(count + 1) / (area->taps + 1.0f) - 0.5f;
        const vec3w moved = add3w(xyzw(*centre), scale3w(area->long_axis, offset));
        const vec3w at = select3w(area->taps > 1.0f, moved, xyzw(*centre));
        taps[count++] = (vec4w){at.x, at.y, at.z, centre->w};
    } while (anyw(area->taps > (float)count));
    filter(sampler, taps, count, choice, taps);
    vec4w mean = taps[0];
    for (int i = 1; i < count; i++) {
        mean = move_towards(mean, taps[i],
                            selectw(area->taps > (float)i, 1.0f / (float)(i + 1), 0.0f));
    }
    *out = mean;
}

__attribute__((noinline)) static void sample_any(const plumb_sampler *sampler,
                                                 const plumb_lookup *lookup, vec4w *out)
{
    level_choice choice = {0};
    if (lookup->mode == PLUMB_LOD_EXPLICIT) {
        choice = choose_by_lod(sampler, lookup->lod);
    } else if (last_level(sampler) > 0 || most_taps(sampler) > 1 ||
               sampler->state.minify != sampler->state.magnify) {
        const footprint area = measure_lookup(sampler, lookup);
        choice = choose_by_footprint(sampler, area.squared);
        if (anyw(area.taps > 1.0f)) {
            filter_along(sampler, &lookup->at, &area, &choice, out);
            return;
        }
    }
    filter(sampler, &lookup->at, 1, &choice, out);
}

void PLUMB_KERNEL(plumb_sample)(const plumb_sampler *sampler, const plumb_lookup *lookup,
                                vec4w *out)
{
    if (lookup->mode != PLUMB_LOD_IMPLICIT || !is_usual(sampler) || most_taps(sampler) > 1) {
        sample_any(sampler, lookup, out);
        return;
    }
    const level_choice choice = choose_usual_levels(sampler, &lookup->at);
    usual_reads reads;
    plan_usual(sampler, &lookup->at, &choice, &reads);
    *out = mix_usual(sampler->texture, &reads);
}

// One lookup is a long chain of steps that each wait for the last. Taking several lookups through
// each step in turn lets the CPU overlap them. The points lie `stride` bytes apart.
static void filter_usual_run(const plumb_sampler *sampler, const vec4w *at, size_t stride,
                             const level_choice *choices, int count, vec4w *out)
{
    usual_reads reads[RUN_GROUPS];
    const plumb_sampler local = *sampler;
    for (int i = 0; i < count; i++) {
        plan_usual(&local, (const vec4w *)((const char *)at + i * stride), &choices[i], &reads[i]);
        prefetch_usual(local.texture, &reads[i]);
    }
    for (int i = 0; i < count; i++) {
        out[i] = mix_usual(local.texture, &reads[i]);
    }
}

static void sample_usual_run(const plumb_sampler *sampler, const vec4w *at, int count, vec4w *out)
{
    level_choice choices[RUN_GROUPS];
    const plumb_sampler local = *sampler;
    int chosen = 0;
    for (; chosen + 4 <= count && last_level(&local) > 0; chosen += 4) {
        choose_usual_levels_of_four(&local, &at[chosen], &choices[chosen]);
    }
    for (int i = chosen; i < count; i++) {
        choices[i] = choose_usual_levels(&local, &at[i]);
    }
    filter_usual_run(sampler, at, sizeof *at, choices, count, out);
}

// Returns whether each lookup is one tap, with one level for each quad.
static bool choose_for_run(const plumb_sampler *sampler, const plumb_lookup *lookups, int count,
                           level_choice *choices)
{
    maskw plain = splat_intw(-1);
    for (int i = 0; i < count; i++) {
        const plumb_lookup *lookup = &lookups[i];
        if (lookup->mode == PLUMB_LOD_EXPLICIT) {
            choices[i] = choose_by_lod(sampler, lookup->lod);
        } else {
            const footprint area = measure_lookup(sampler, lookup);
            choices[i] = choose_by_footprint(sampler, area.squared);
            plain &= ~(area.taps > 1.0f);
        }
        plain &= choices[i].level == spread_lane(choices[i].level, 0);
    }
    return allw(plain);
}

void PLUMB_KERNEL(plumb_sample_each)(const plumb_sampler *sampler, const plumb_lookup *lookups,
                                     int count, vec4w *out)
{
    for (int first = 0; first < count; first += RUN_GROUPS) {
        const int length = plumb_lesser(count - first, RUN_GROUPS);
        level_choice choices[RUN_GROUPS];
        if (is_usual(sampler) && choose_for_run(sampler, lookups + first, length, choices)) {
            filter_usual_run(sampler, &lookups[first].at, sizeof *lookups, choices, length,
                             out + first);
            continue;
        }
        for (int i = first; i < first + length; i++) {
            sample_any(sampler, &lookups[i], &out[i]);
        }
    }
}

void PLUMB_KERNEL(plumb_sample_many)(const plumb_sampler *sampler, const vec4w *at, int count,
                                     vec4w *out)
{
    if (is_usual(sampler) && most_taps(sampler) <= 1) {
        for (int first = 0; first < count; first += RUN_GROUPS) {
            const int left = count - first;
            sample_usual_run(sampler, at + first, left < RUN_GROUPS ? left : RUN_GROUPS,
                             out + first);
        }
        return;
    }
    plumb_lookup lookup;
    lookup.mode = PLUMB_LOD_IMPLICIT;
    for (int i = 0; i < count; i++) {
        lookup.at = at[i];
        sample_any(sampler, &lookup, &out[i]);
    }
}

void PLUMB_KERNEL(plumb_sample_query_lod)(const plumb_sampler *sampler, const vec4w *at, vec2w *out)
{
    const floatw squared = measure_quads(sampler, at).squared;
    const level_choice choice = choose_by_footprint(sampler, squared);
    out->x = to_floatw(choice.level) + to_floatw(choice.next_weight) * (1.0f / FULL_WEIGHT);
    out->y = 0.5f * log2w(squared);
}
