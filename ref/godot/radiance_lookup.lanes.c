// Reading a sky's radiance maps. Texels are finite, so a blend that no lane needs can be skipped.
#include "godot/octahedron.h"
#include "godot/radiance.h"
#include "godot/sky.h"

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

vec3w PLUMB_KERNEL(plumb_godot_radiance)(const plumb_environment *environment,
                                         const vec3w *direction, floatw layer)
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
