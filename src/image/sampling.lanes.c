// texture, textureLod, textureGrad and textureQueryLod.
#include "plumbline/sampling.h"

#include "image/sampling_footprint.h"
#include "image/sampling_general.h"
#include "image/sampling_usual.h"

enum {
    RUN_GROUPS = 16,
};

static void filter(const plumb_sampler *sampler, const vec4w *at, const level_choice *choice,
                   vec4w *out)
{
    const bool quick =
        is_flat_with_one_filter(sampler) && allw(choice->level == spread_lane(choice->level, 0));
    if (quick && !sampler->texture->is_float) {
        filter_usual(sampler, at, choice, out);
    } else if (quick && !anyw(choice->next_weight != 0)) {
        const texture_point point = flat_point(sampler, at);
        const texel_patch patch = flat_patch(
            sampler, &point, level_of_each_quad(sampler->texture->levels, choice->level));
        *out = mix_float_patch(sampler->texture, &patch);
    } else {
        filter_any(sampler, at, choice, out);
    }
}

// The mean of taps at the centres of equal parts of the long axis.
static void filter_along(const plumb_sampler *sampler, const vec4w *centre, const footprint *area,
                         const level_choice *choice, vec4w *out)
{
    vec4w mean = {0};
    for (int tap = 0; anyw(area->taps > (float)tap); tap++) {
        const floatw offset = ((float)tap + 0.5f) / area->taps - 0.5f;
        const vec3w moved = add3w(xyzw(*centre), scale3w(area->long_axis, offset));
        const vec3w at = select3w(area->taps > 1.0f, moved, xyzw(*centre));
        vec4w value;
        filter(sampler, &(vec4w){at.x, at.y, at.z, centre->w}, choice, &value);
        const floatw share = selectw(area->taps > (float)tap, 1.0f / (float)(tap + 1), 0.0f);
        mean = tap == 0 ? value : move_towards(mean, value, share);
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
    filter(sampler, &lookup->at, &choice, out);
}

PLUMB_INLINE level_choice choose_usual_levels(const plumb_sampler *sampler, const vec4w *at)
{
    if (last_level(sampler) == 0) {
        return (level_choice){0};
    }
    const floatw x_squared =
        flat_step_squared(sampler->texture, dfdx_coarsew(at->x), dfdx_coarsew(at->y));
    const floatw y_squared =
        flat_step_squared(sampler->texture, dfdy_coarsew(at->x), dfdy_coarsew(at->y));
    return choose_by_footprint(sampler, maxw(x_squared, y_squared));
}

void PLUMB_KERNEL(plumb_sample)(const plumb_sampler *sampler, const plumb_lookup *lookup,
                                vec4w *out)
{
    if (lookup->mode != PLUMB_LOD_IMPLICIT || !is_usual(sampler) || most_taps(sampler) > 1) {
        sample_any(sampler, lookup, out);
        return;
    }
    const level_choice choice = choose_usual_levels(sampler, &lookup->at);
    filter_usual(sampler, &lookup->at, &choice, out);
}

// One lookup is a long chain of steps that each wait for the last. Taking several lookups through
// each step in turn lets the CPU overlap them.
static void sample_usual_run(const plumb_sampler *sampler, const vec4w *at, int count, vec4w *out)
{
    level_choice choices[RUN_GROUPS];
    usual_reads reads[RUN_GROUPS];
    const plumb_sampler local = *sampler;
    for (int i = 0; i < count; i++) {
        choices[i] = choose_usual_levels(&local, &at[i]);
    }
    for (int i = 0; i < count; i++) {
        plan_usual(&local, &at[i], &choices[i], &reads[i]);
    }
    for (int i = 0; i < count; i++) {
        out[i] = mix_usual(local.texture, &reads[i]);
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
