// Filtering for the usual case: a flat texture, one filter, and a level for each quad. It gives the
// same bits as the general code.
#ifndef PLUMB_IMAGE_SAMPLING_USUAL_H
#define PLUMB_IMAGE_SAMPLING_USUAL_H

#include "image/sampling_filter.h"

PLUMB_INLINE bool is_flat_with_one_filter(const plumb_sampler *sampler)
{
    return texture_is_flat(sampler->texture) && sampler->state.minify == sampler->state.magnify;
}

PLUMB_INLINE bool is_usual(const plumb_sampler *sampler)
{
    return is_flat_with_one_filter(sampler) && !sampler->texture->is_float;
}

PLUMB_INLINE level_choice choose_by_steps(const plumb_sampler *sampler, vec2w dx, vec2w dy)
{
    return choose_by_footprint(sampler, maxw(flat_step_squared(sampler->texture, dx.x, dx.y),
                                             flat_step_squared(sampler->texture, dy.x, dy.y)));
}

PLUMB_INLINE level_choice choose_usual_levels(const plumb_sampler *sampler, const vec4w *at)
{
    if (last_level(sampler) == 0) {
        return (level_choice){0};
    }
    return choose_by_steps(sampler, (vec2w){dfdx_coarsew(at->x), dfdx_coarsew(at->y)},
                           (vec2w){dfdy_coarsew(at->x), dfdy_coarsew(at->y)});
}

// A quad's lanes would all do the same work, so here each of them does it for a different group.
PLUMB_INLINE void choose_usual_levels_of_four(const plumb_sampler *sampler, const vec4w at[4],
                                              level_choice choices[4])
{
    floatw u[4] = {at[0].x, at[1].x, at[2].x, at[3].x};
    floatw v[4] = {at[0].y, at[1].y, at[2].y, at[3].y};
    transpose_quadsw(u);
    transpose_quadsw(v);
    const level_choice all = choose_by_steps(sampler, (vec2w){u[1] - u[0], v[1] - v[0]},
                                             (vec2w){u[2] - u[0], v[2] - v[0]});
    PLUMB_UNROLL
    for (int i = 0; i < 4; i++) {
        choices[i] = (level_choice){spread_lane(all.level, i), spread_lane(all.next_weight, i),
                                    spread_lane(all.minified, i)};
    }
}

typedef struct usual_reads {
    weighted_patch patches[2];
    bool has_second;
} usual_reads;

PLUMB_INLINE texel_patch flat_patch(const plumb_sampler *sampler, const texture_point *point,
                                    level_lanes place)
{
    if (sampler->texture->kind == PLUMB_TEXTURE_ARRAY) {
        place.first += layer_offset(&place, point->layer);
    }
    return sampler->state.minify == PLUMB_FILTER_LINEAR
               ? patch_at(&place, linear_position(point->u, place.width_subtexels, point->wrap_u),
                          linear_position(point->v, place.height_subtexels, point->wrap_v))
               : patch_at(&place, nearest_position(point->u, place.width_subtexels),
                          nearest_position(point->v, place.height_subtexels));
}

PLUMB_INLINE void plan_usual(const plumb_sampler *sampler, const vec4w *at,
                             const level_choice *choice, usual_reads *reads)
{
    const plumb_texture *texture = sampler->texture;
    const texture_point point = flat_point(sampler, at);
    const texel_patch first =
        flat_patch(sampler, &point, level_of_each_quad(texture->levels, choice->level));
    reads->patches[0] = weigh_patch(&first, FULL_WEIGHT - choice->next_weight);
    reads->has_second = anyw(choice->next_weight != 0);
    if (reads->has_second) {
        const texel_patch second =
            flat_patch(sampler, &point, level_of_each_quad(texture->levels + 1, choice->level));
        reads->patches[1] = weigh_patch(&second, choice->next_weight);
    }
}

// Asks for the rows under each quad's first lane, which mostly serve its other lanes too.
PLUMB_INLINE void prefetch_usual(const plumb_texture *texture, const usual_reads *reads)
{
    const weighted_patch *patch = &reads->patches[0];
    PLUMB_UNROLL
    for (int lane = 0; lane < PLUMB_LANES; lane += 4) {
        const uint64_t *top = (const uint64_t *)texture->texels + patch->top_left[lane];
        __builtin_prefetch(top);
        __builtin_prefetch(top + patch->pitch[lane]);
    }
}

PLUMB_INLINE vec4w mix_usual(const plumb_texture *texture, const usual_reads *reads)
{
    integer_sum sum = start_integer_sum();
    add_integer_patch(&sum, texture, &reads->patches[0], true);
    if (reads->has_second) {
        add_integer_patch(&sum, texture, &reads->patches[1], true);
    }
    return finish_integer_sum(&sum);
}

#endif
