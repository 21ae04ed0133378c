// Reading a sky's radiance maps. Texels are finite, so a blend that no lane needs can be skipped.
#include "godot/octahedron.h"
#include "godot/radiance.h"
#include "godot/sky.h"
#include "plumbline/lane_gathers.h"
#include "plumbline/lane_latitude.h"

// Where one group reads.
typedef struct radiance_place {
    vec2w uv;
    floatw steepness; // 16 to the power of the level of detail, and at least 1
    intw sharper;     // of its two layers
    floatw share;     // of the other
} radiance_place;

// Godot's estimate, which is half as steep as a texture's own level of detail.
PLUMB_INLINE floatw steepness_of(vec3w direction)
{
    const float texels_per_unit = 128.0f;
    const vec3w dx = {dfdxw(direction.x), dfdxw(direction.y), dfdxw(direction.z)};
    const vec3w dy = {dfdyw(direction.x), dfdyw(direction.y), dfdyw(direction.z)};
    return maxw(maxw(dot3w(dx, dx), dot3w(dy, dy)) * (texels_per_unit * texels_per_unit), 1.0f);
}

PLUMB_INLINE void place_query(const plumb_environment *environment, const radiance_query *query,
                              radiance_place *out)
{
    const vec3w turned = transform3w(&environment->view_to_sky, query->direction);
    const floatw layer = clampw(query->layer, 0.0f, (float)(PLUMB_RADIANCE_LAYERS - 1));
    out->uv = octahedral_uv(turned);
    out->steepness = steepness_of(turned);
    out->sharper = to_int_in_rangew(layer);
    out->share = layer - to_floatw(out->sharper);
}

static vec3w read_level(const radiance_store *store, intw layer, intw level, const vec2w *uv)
{
    intw map[2];
    gather_twow(store->shared.maps, (uintw)(2 * (layer * PLUMB_RADIANCE_LEVELS + level)), map);
    return read_octahedral_map(store->texels, map[0], map[1], *uv);
}

PLUMB_INLINE uint32_t baked_layers(const radiance_store *store)
{
    return atomic_load_explicit(&store->baked, memory_order_acquire);
}

static vec3w read_any_levels(radiance_store *store, intw layer, const radiance_place *place)
{
    uint32_t missing = mask_bitsw((splat_intw((int32_t)baked_layers(store)) >> layer & 1) == 0);
    for (; missing != 0; missing &= missing - 1) {
        plumb_godot_bake_layer(store, &PLUMB_KERNEL(plumb_godot_radiance_kernels),
                               layer[__builtin_ctz(missing)]);
    }
    floatw level = to_floatw(gather_intw(store->first_level, layer));
    if (anyw(place->steepness > 1.0f)) {
        const float last = PLUMB_RADIANCE_LEVELS - 1;
        level = maxw(minw(0.25f * log2w(place->steepness), last), level);
    }
    const intw finer = to_int_in_rangew(level);
    const floatw share = level - to_floatw(finer);
    const maskw between = share > 0.0f;
    const vec3w color = read_level(store, layer, finer, &place->uv);
    return anyw(between)
               ? lerp3w(color, read_level(store, layer, finer - between, &place->uv), share)
               : color;
}

// Mostly, all lanes read the finest map of one layer.
PLUMB_INLINE vec3w read_layer(radiance_store *store, intw layer, const radiance_place *place)
{
    const int level = store->first_level[layer[0]];
    const maskw alike = (layer == layer[0]) & (place->steepness <= (float)(1 << 4 * level));
    if (!allw(alike) || !(baked_layers(store) >> layer[0] & 1)) {
        return read_any_levels(store, layer, place);
    }
    const plumb_radiance_map map = store->shared.maps[layer[0]][level];
    return read_octahedral_map(store->texels, splat_intw(map.first), splat_intw(map.size),
                               place->uv);
}

static void look_up(const plumb_environment *environment, const radiance_query *queries,
                    group_set groups, vec3w *out)
{
    radiance_store *store = (radiance_store *)environment->radiance;
    radiance_place places[PLUMB_BATCH_GROUPS];
    group_set between = 0;
    FOR_EACH_GROUP_IN(groups, group)
    {
        place_query(environment, &queries[group], &places[group]);
        between |= (group_set)anyw(places[group].share > 0.0f) << group;
    }
    FOR_EACH_GROUP_IN(groups, group)
    {
        out[group] = read_layer(store, places[group].sharper, &places[group]);
    }
    FOR_EACH_GROUP_IN(between, group)
    {
        const radiance_place *place = &places[group];
        const vec3w rougher = read_layer(store, place->sharper - (place->share > 0.0f), place);
        out[group] = lerp3w(out[group], rougher, place->share);
    }
}

// Of a radiance map's brightness, which has been through several half-float stores and filters.
#define RADIANCE_ERROR 0.01f

void PLUMB_KERNEL(plumb_godot_radiance)(const plumb_view *view, const radiance_query *queries,
                                        group_set groups, vec3w *out)
{
    if (!varies_sampling(view->latitude)) {
        look_up(&view->environment, queries, groups, out);
        return;
    }
    const plumb_sampling_latitude *latitude = view->latitude->sampling;
    plumb_latitude_meet(view->latitude, PLUMB_MET_TEXTURES | PLUMB_MET_RADIANCE);
    radiance_query varied[PLUMB_BATCH_GROUPS];
    FOR_EACH_GROUP_IN(groups, group)
    {
        const radiance_query *query = &queries[group];
        // A sharp layer is hardly filtered, so it has little of the error.
        const floatw turn =
            length3w(query->direction) * (0.25f + 0.75f * saturatew(query->layer * 0.25f));
        varied[group].direction =
            add3w(query->direction, scale3w(splat3w(latitude->radiance_turn), turn));
        varied[group].layer = query->layer + latitude->radiance_blur;
    }
    look_up(&view->environment, varied, groups, out);
    FOR_EACH_GROUP_IN(groups, group)
    {
        out[group] = scale3w(out[group], 1 + latitude->last_bits.x * RADIANCE_ERROR);
    }
}
