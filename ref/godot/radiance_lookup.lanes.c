// Reading a sky's radiance maps. Texels are finite, so a blend that no lane needs can be skipped.
#include "godot/octahedron.h"
#include "godot/radiance.h"
#include "godot/sky.h"
#include "plumbline/lane_latitude.h"

// Godot's estimate, which is half as steep as a texture's own level of detail.
PLUMB_INLINE floatw level_of_detail(vec3w direction)
{
    const float texels_per_unit = 128.0f;
    const vec3w dx = {dfdxw(direction.x), dfdxw(direction.y), dfdxw(direction.z)};
    const vec3w dy = {dfdyw(direction.x), dfdyw(direction.y), dfdyw(direction.z)};
    const floatw squared = maxw(dot3w(dx, dx), dot3w(dy, dy)) * (texels_per_unit * texels_per_unit);
    if (!anyw(squared > 1.0f)) {
        return splatw(0.0f);
    }
    return minw(0.25f * log2w(maxw(squared, 1.0f)), (float)(PLUMB_RADIANCE_LEVELS - 1));
}

static vec3w read_level(const radiance_store *store, intw layer, intw level, const vec2w *uv)
{
    const intw word = 2 * (layer * PLUMB_RADIANCE_LEVELS + level);
    return read_octahedral_map(store->texels, gather_intw(store->shared.maps, word),
                               gather_intw(store->shared.maps, word + 1), *uv);
}

static void bake_what_is_missing(radiance_store *store, intw layer)
{
    const uint32_t baked = atomic_load_explicit(&store->baked, memory_order_acquire);
    for (uint32_t lanes = mask_bitsw((splat_intw((int32_t)baked) >> layer & 1) == 0); lanes != 0;
         lanes &= lanes - 1) {
        plumb_godot_bake_layer(store, &PLUMB_KERNEL(plumb_godot_radiance_kernels),
                               layer[__builtin_ctz(lanes)]);
    }
}

static vec3w read_layer(radiance_store *store, intw layer, floatw detail, const vec2w *uv)
{
    bake_what_is_missing(store, layer);
    const floatw level = maxw(detail, to_floatw(gather_intw(store->first_level, layer)));
    const intw finer = to_int_in_rangew(level);
    const floatw share = level - to_floatw(finer);
    const maskw between = share > 0.0f;
    const vec3w color = read_level(store, layer, finer, uv);
    return anyw(between) ? lerp3w(color, read_level(store, layer, finer - between, uv), share)
                         : color;
}

static vec3w look_up(const plumb_environment *environment, const vec3w *direction, floatw layer)
{
    radiance_store *store = (radiance_store *)environment->radiance;
    const vec3w turned = transform3w(&environment->view_to_sky, *direction);
    const vec2w uv = octahedral_uv(turned);
    const floatw detail = level_of_detail(turned);
    const floatw place = clampw(layer, 0.0f, (float)(PLUMB_RADIANCE_LAYERS - 1));
    const intw sharper = to_int_in_rangew(place);
    const floatw share = place - to_floatw(sharper);
    const maskw between = share > 0.0f;
    const vec3w color = read_layer(store, sharper, detail, &uv);
    return anyw(between) ? lerp3w(color, read_layer(store, sharper - between, detail, &uv), share)
                         : color;
}

// Of a radiance map's brightness, which has been through several half-float stores and filters.
#define RADIANCE_ERROR 0.01f

vec3w PLUMB_KERNEL(plumb_godot_radiance)(const plumb_view *view, const vec3w *direction,
                                         floatw layer)
{
    if (!varies_sampling(view->latitude)) {
        return look_up(&view->environment, direction, layer);
    }
    const plumb_sampling_latitude *latitude = view->latitude->sampling;
    plumb_latitude_meet(view->latitude, PLUMB_MET_TEXTURES | PLUMB_MET_RADIANCE);
    // A sharp layer is hardly filtered, so it has little of the error.
    const floatw turn = length3w(*direction) * (0.25f + 0.75f * saturatew(layer * 0.25f));
    const vec3w turned = add3w(*direction, scale3w(splat3w(latitude->radiance_turn), turn));
    return scale3w(look_up(&view->environment, &turned, layer + latitude->radiance_blur),
                   1 + latitude->last_bits.x * RADIANCE_ERROR);
}
