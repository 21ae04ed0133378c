// texture, textureLod, textureGrad and textureQueryLod.
#include "plumbline/sampling.h"

#include "image/sampling_filter.h"

enum {
    MAX_ANISOTROPY = 16
};

// ---- Any texture and sampler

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
                                        intw level, maskw nearest)
{
    if (sampler->texture->kind != PLUMB_TEXTURE_3D) {
        return (layer_choice){{point->layer, point->layer}, {0}};
    }
    // Slices have no border, so they wrap here.
    const intw depth = depth_at(sampler->texture, level);
    const intw z = filter_position(point->w, to_floatw(depth << SUBTEXEL_BITS),
                                   sampler->state.wrap[2], nearest);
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

PLUMB_INLINE void list_level(patch_list *list, const plumb_sampler *sampler,
                             const texture_point *point, intw level, intw weight, maskw nearest)
{
    const level_lanes place = level_of_each_lane(sampler->texture, level);
    const texel_patch patch =
        patch_at(&place, filter_position(point->u, place.width_subtexels, point->wrap_u, nearest),
                 filter_position(point->v, place.height_subtexels, point->wrap_v, nearest));
    const layer_choice choice = choose_layers(sampler, point, level, nearest);
    const intw second_weight = share_of(weight, choice.second_share);
    const intw weights[2] = {weight - second_weight, second_weight};
    for (int i = 0; i < 1 + anyw(second_weight != 0); i++) {
        list->patches[list->count] = patch;
        list->patches[list->count].top_left += layer_offset(&place, choice.layers[i]);
        list->weights[list->count++] = weights[i];
    }
}

PLUMB_INLINE vec4w mix_patches(const plumb_texture *texture, const patch_list *list)
{
    if (texture->is_float) {
        float_sum sum = {0};
        for (int i = 0; i < list->count; i++) {
            add_float_patch(&sum, texture, &list->patches[i], list->weights[i]);
        }
        return sum.mean;
    }
    integer_sum sum = start_integer_sum();
    for (int i = 0; i < list->count; i++) {
        add_integer_patch(&sum, texture, &list->patches[i], list->weights[i], false);
    }
    return finish_integer_sum(&sum);
}

static void filter_any(const plumb_sampler *sampler, const vec4w *at, const level_choice *choice,
                       vec4w *out)
{
    const texture_point point = locate_point(sampler, at);
    const maskw nearest = (choice->minified & -(sampler->state.minify == PLUMB_FILTER_NEAREST)) |
                          (~choice->minified & -(sampler->state.magnify == PLUMB_FILTER_NEAREST));
    const intw weights[2] = {FULL_WEIGHT - choice->next_weight, choice->next_weight};
    patch_list list;
    list.count = 0;
    for (int i = 0; i < 1 + anyw(choice->next_weight != 0); i++) {

        list_level(&list, sampler, &point, choice->level + i, weights[i], nearest);
    }
    *out = mix_patches(sampler->texture, &list);
}

// ---- The usual case: a flat 16-bit texture, one filter, and a level for each quad

PLUMB_INLINE bool is_usual(const plumb_sampler *sampler)
{
    return sampler->texture->kind <= PLUMB_TEXTURE_ARRAY && !sampler->texture->is_float &&
           sampler->state.minify == sampler->state.magnify;
}

PLUMB_INLINE void add_usual_level(integer_sum *sum, const plumb_sampler *sampler,
                                  const texture_point *point, level_lanes place, intw weight)
{
    const plumb_texture *texture = sampler->texture;
    if (texture->kind == PLUMB_TEXTURE_ARRAY) {
        place.first += layer_offset(&place, point->layer);
    }
    const texel_patch patch =
        sampler->state.minify == PLUMB_FILTER_LINEAR
            ? patch_at(&place, linear_position(point->u, place.width_subtexels, point->wrap_u),
                       linear_position(point->v, place.height_subtexels, point->wrap_v))
            : patch_at(&place, nearest_position(point->u, place.width_subtexels),
                       nearest_position(point->v, place.height_subtexels));
    add_integer_patch(sum, texture, &patch, weight, true);
}

PLUMB_INLINE void filter_usual(const plumb_sampler *sampler, const vec4w *at,
                               const level_choice *choice, vec4w *out)
{
    const plumb_texture *texture = sampler->texture;
    texture_point point = flat_point(&sampler->state, at);
    if (texture->kind == PLUMB_TEXTURE_ARRAY) {
        point.layer = nearest_layer(at->z, texture->size.layers);
    }
    integer_sum sum = start_integer_sum();
    add_usual_level(&sum, sampler, &point, level_of_each_quad(texture->levels, choice->level),
                    FULL_WEIGHT - choice->next_weight);
    if (anyw(choice->next_weight != 0)) {
        add_usual_level(&sum, sampler, &point,
                        level_of_each_quad(texture->levels + 1, choice->level),
                        choice->next_weight);
    }
    *out = finish_integer_sum(&sum);
}

static void filter(const plumb_sampler *sampler, const vec4w *at, const level_choice *choice,
                   vec4w *out)
{
    if (is_usual(sampler) && allw(choice->level == spread_lane(choice->level, 0))) {
        filter_usual(sampler, at, choice, out);
    } else {
        filter_any(sampler, at, choice, out);
    }
}

// ---- Footprints

typedef struct footprint {
    floatw squared; // the squared width in texels that one tap covers
    floatw taps;
    vec3w long_axis;
} footprint;

PLUMB_INLINE int most_taps(const plumb_sampler *sampler)
{
    return sampler->state.anisotropy < MAX_ANISOTROPY ? sampler->state.anisotropy : MAX_ANISOTROPY;
}

// Vulkan's scale factor and anisotropy operations.
PLUMB_INLINE footprint measure_footprint(const plumb_sampler *sampler, const vec4w *at,
                                         const vec3w *dx, const vec3w *dy)
{
    const floatw x_squared = step_squared(sampler->texture, at, dx);
    const floatw y_squared = step_squared(sampler->texture, at, dy);
    const floatw longer = maxw(x_squared, y_squared);
    const int most = most_taps(sampler);
    if (most <= 1) {
        return (footprint){longer, splatw(1.0f), *dx};
    }
    const floatw ratio = clampw(longer / minw(x_squared, y_squared), 1.0f, (float)(most * most));
    return (footprint){longer / ratio, ceilw(sqrtw(ratio)),
                       select3w(x_squared > y_squared, *dx, *dy)};
}

PLUMB_INLINE vec3w coordinates_in(const plumb_texture *texture, const vec3w *v)
{
    return (vec3w){v->x, v->y, texture->kind > PLUMB_TEXTURE_ARRAY ? v->z : (floatw){0}};
}

PLUMB_INLINE footprint measure_quads(const plumb_sampler *sampler, const vec4w *at)
{
    const vec3w p = coordinates_in(sampler->texture, &(vec3w){at->x, at->y, at->z});
    const vec3w dx = {dfdx_coarsew(p.x), dfdx_coarsew(p.y), dfdx_coarsew(p.z)};
    const vec3w dy = {dfdy_coarsew(p.x), dfdy_coarsew(p.y), dfdy_coarsew(p.z)};
    return measure_footprint(sampler, at, &dx, &dy);
}

PLUMB_INLINE footprint measure_lookup(const plumb_sampler *sampler, const plumb_lookup *lookup)
{
    if (lookup->mode == PLUMB_LOD_GRADIENTS) {
        const vec3w dx = coordinates_in(sampler->texture, &lookup->dx);
        const vec3w dy = coordinates_in(sampler->texture, &lookup->dy);
        return measure_footprint(sampler, &lookup->at, &dx, &dy);
    }
    footprint area = measure_quads(sampler, &lookup->at);
    if (lookup->mode == PLUMB_LOD_BIASED) {
        area.squared *= exp2w(2.0f * lookup->lod);
    }
    return area;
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

// Kept out of line, so that the usual case does not pay for its stack frame.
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

void PLUMB_KERNEL(plumb_sample)(const plumb_sampler *sampler, const plumb_lookup *lookup,
                                vec4w *out)
{
    if (lookup->mode != PLUMB_LOD_IMPLICIT || !is_usual(sampler) || most_taps(sampler) > 1) {
        sample_any(sampler, lookup, out);
        return;
    }
    level_choice choice = {0};
    if (last_level(sampler) > 0) {
        choice = choose_by_footprint(sampler, measure_quads(sampler, &lookup->at).squared);
    }
    filter_usual(sampler, &lookup->at, &choice, out);
}

void PLUMB_KERNEL(plumb_sample_query_lod)(const plumb_sampler *sampler, const vec4w *at, vec2w *out)
{
    const floatw squared = measure_quads(sampler, at).squared;
    const level_choice choice = choose_by_footprint(sampler, squared);
    out->x = to_floatw(choice.level) + to_floatw(choice.next_weight) * (1.0f / FULL_WEIGHT);
    out->y = 0.5f * log2w(squared);
}
