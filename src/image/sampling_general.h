// Filtering for any texture and sampler, with a level for each lane.
#ifndef PLUMB_IMAGE_SAMPLING_GENERAL_H
#define PLUMB_IMAGE_SAMPLING_GENERAL_H

#include "image/sampling_filter.h"

PLUMB_INLINE intw filter_position(floatw wrapped, floatw size_subtexels, plumb_wrap wrap,
                                  maskw nearest)
{
    const intw linear = linear_position(wrapped, size_subtexels, wrap);
    return anyw(nearest) ? select_intw(nearest, nearest_position(wrapped, size_subtexels), linear)
                         : linear;
}

// The one or two layers of a level that a point reads.
typedef struct layer_choice {
    intw layers[2];
    intw second_share; // in subtexels
} layer_choice;

PLUMB_INLINE layer_choice choose_layers(const plumb_sampler *sampler, const texture_point *point,
                                        floatw w, intw level, maskw nearest)
{
    if (sampler->texture->kind != PLUMB_TEXTURE_3D) {
        return (layer_choice){{point->layer, point->layer}, {0}};
    }
    // Slices have no border, so they wrap here.
    const intw depth = depth_at(sampler->texture, level);
    const plumb_wrap wrap = sampler->state.wrap[2];
    const intw z =
        filter_position(wrap_coordinate(w, wrap), to_floatw(depth << SUBTEXEL_BITS), wrap, nearest);
    const intw second = z >> SUBTEXEL_BITS;
    return (layer_choice){{second - 1 + (depth & (second == 0)), second & (second < depth)},
                          z & (SUBTEXELS - 1)};
}

// Up to four patches: two layers of two levels.
typedef struct patch_list {
    texel_patch patches[4];
    intw weights[4];
    int count;
} patch_list;

PLUMB_INLINE void add_layer(patch_list *list, texel_patch patch, intw offset, intw weight)
{
    list->patches[list->count] =
        (texel_patch){patch.top_left + offset, patch.pitch, patch.across, patch.down};
    list->weights[list->count++] = weight;
}

PLUMB_INLINE void list_level(patch_list *list, const plumb_sampler *sampler,
                             const texture_point *point, floatw w, intw level, intw weight,
                             maskw nearest)
{
    const level_lanes place = level_of_each_lane(sampler->texture, level);
    const texel_patch patch =
        patch_at(&place, filter_position(point->u, place.width_subtexels, point->wrap_u, nearest),
                 filter_position(point->v, place.height_subtexels, point->wrap_v, nearest));
    const layer_choice choice = choose_layers(sampler, point, w, level, nearest);
    const intw second_weight = share_of(weight, choice.second_share);

    add_layer(list, patch, layer_offset(&place, choice.layers[0]), weight - second_weight);
    if (anyw(second_weight != 0)) {
        add_layer(list, patch, layer_offset(&place, choice.layers[1]), second_weight);
    }
}

PLUMB_INLINE vec4w mix_patches(const plumb_texture *texture, const patch_list *list)
{
    if (texture->is_float) {
        vec4w mean = mix_float_patch(texture, &list->patches[0]);
        intw total = list->weights[0];
        for (int i = 1; i < list->count; i++) {
            const vec4w value = mix_float_patch(texture, &list->patches[i]);
            const floatw share = to_floatw(list->weights[i]) / to_floatw(total + list->weights[i]);
            mean = select_texel(total == 0, value, move_towards(mean, value, share));
            total += list->weights[i];
        }
        return mean;
    }
    integer_sum sum = start_integer_sum();
    for (int i = 0; i < list->count; i++) {
        const weighted_patch patch = weigh_patch(&list->patches[i], list->weights[i]);
        add_integer_patch(&sum, texture, &patch, false);
    }
    return finish_integer_sum(&sum);
}

// Kept out of line, so that quicker cases do not pay for its stack frame.
__attribute__((noinline)) static void filter_any(const plumb_sampler *sampler, const vec4w *at,
                                                 const level_choice *choice, vec4w *out)
{
    const texture_point point = locate_point(sampler, at);
    const maskw nearest = (choice->minified & -(sampler->state.minify == PLUMB_FILTER_NEAREST)) |
                          (~choice->minified & -(sampler->state.magnify == PLUMB_FILTER_NEAREST));
    const intw weights[2] = {FULL_WEIGHT - choice->next_weight, choice->next_weight};
    patch_list list;
    list.count = 0;
    for (int i = 0; i < 1 + anyw(choice->next_weight != 0); i++) {

        list_level(&list, sampler, &point, at->z, choice->level + i, weights[i], nearest);
    }
    *out = mix_patches(sampler->texture, &list);
}

#endif
