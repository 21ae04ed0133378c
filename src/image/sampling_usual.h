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
