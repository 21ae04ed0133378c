#include "godot/radiance.h"

#include "godot/octahedron.h"

#include <stdlib.h>

static plumb_vec4 *row_of(const radiance_store *store, plumb_radiance_map map, int y)
{
    return store->texels + map.first + (ptrdiff_t)y * map.size;
}

// Past an edge, the map goes on as its own image turned half round that edge's middle.
static void fill_border(const radiance_store *store, plumb_radiance_map map)
{
    const int border = map.size / 10;
    const int last = map.size - 1;
    for (int y = border; y <= last - border; y++) {
        plumb_vec4 *row = row_of(store, map, y);
        const plumb_vec4 *opposite = row_of(store, map, last - y);
        for (int x = 0; x < border; x++) {
            row[x] = opposite[2 * border - 1 - x];
            row[last - x] = opposite[last - (2 * border - 1 - x)];
        }
    }
    for (int y = 0; y < border; y++) {
        for (int x = 0; x <= last; x++) {
            row_of(store, map, y)[x] = row_of(store, map, 2 * border - 1 - y)[last - x];
            row_of(store, map, last - y)[x] =
                row_of(store, map, last - (2 * border - 1 - y))[last - x];
        }
    }
}

// Of a halved texel's four taps: half evenly, and half by Godot's guess at their solid angles.
static floatq corner_weights(int x, int y, int size)
{
    _Static_assert(PLUMB_LANES == 4, "a lane for each corner");
    const floatw across = {0.125f, 0.875f, 0.125f, 0.875f};
    const floatw down = {0.125f, 0.125f, 0.875f, 0.875f};
    const float texel = 1.0f / (float)size;
    const vec2w uv = {(across + (float)x) * texel, (down + (float)y) * texel};
    const floatw reach = absw(octahedral_direction(uv).z) + 1.0f;
    const floatw area = 1.0f / (reach * reach * reach);
    return area * (0.5f / ((area[0] + area[1]) + (area[2] + area[3]))) + 0.125f;
}

// A bilinear tap that lies a quarter of the way from the inner texel to the outer one.
static inline floatq corner_tap(const plumb_vec4 *inner_row, const plumb_vec4 *outer_row, int inner,
                                int outer)
{
    return 0.5625f * load_quad(&inner_row[inner]) + 0.0625f * load_quad(&outer_row[outer]) +
           0.1875f * (load_quad(&inner_row[outer]) + load_quad(&outer_row[inner]));
}

static void halve(const radiance_store *store, plumb_radiance_map from, plumb_radiance_map to)
{
    const int last = to.size - 1;
    for (int y = 0; y <= last; y++) {
        const plumb_vec4 *upper = row_of(store, from, 2 * y);
        const plumb_vec4 *lower = row_of(store, from, 2 * y + 1);
        const plumb_vec4 *above = y > 0 ? upper - from.size : upper;
        const plumb_vec4 *below = y < last ? lower + from.size : lower;
        for (int x = 0; x <= last; x++) {
            const int before = 2 * x - (x > 0);
            const int after = 2 * x + 1 + (x < last);
            const floatq weights = corner_weights(x, y, to.size);
            store_quad(&row_of(store, to, y)[x],
                       (weights[0] * corner_tap(upper, above, 2 * x, before) +
                        weights[1] * corner_tap(upper, above, 2 * x + 1, after)) +
                           (weights[2] * corner_tap(lower, below, 2 * x, before) +
                            weights[3] * corner_tap(lower, below, 2 * x + 1, after)));
        }
    }
}

static void bake(radiance_store *store, const plumb_radiance_kernels *kernels, int layer)
{
    const plumb_radiance_map *maps = store->shared.maps[layer];
    if (layer == 0) {
        kernels->draw_sky(store, maps[0]);
    } else {
        radiance_filter filter;
        plumb_godot_radiance_filter(layer, &filter);
        plumb_godot_bake_layer(store, kernels, 0);
        kernels->blur(store, &filter, maps[0]);
    }
    fill_border(store, maps[0]);
    for (int level = store->first_level[layer] + 1; level < PLUMB_RADIANCE_LEVELS; level++) {
        halve(store, maps[level - 1], maps[level]);
    }
}

void plumb_godot_bake_layer(radiance_store *store, const plumb_radiance_kernels *kernels, int layer)
{
    pthread_mutex_lock(&store->baking[layer]);
    if (!(atomic_load(&store->baked) & 1U << layer)) {
        bake(store, kernels, layer);
        atomic_fetch_or(&store->baked, 1U << layer);
    }
    pthread_mutex_unlock(&store->baking[layer]);
}

static void complete(plumb_radiance *radiance)
{
    static const plumb_radiance_kernels *const kernels[PLUMB_ISA_COUNT] =
        PLUMB_KERNEL_TABLE(plumb_godot_radiance_kernels);
    for (int layer = 0; layer < PLUMB_RADIANCE_LAYERS; layer++) {
        plumb_godot_bake_layer((radiance_store *)radiance, kernels[plumb_isa_best()], layer);
    }
}

static void destroy(plumb_radiance *radiance)
{
    radiance_store *store = (radiance_store *)radiance;
    for (int layer = 0; layer < PLUMB_RADIANCE_LAYERS; layer++) {
        pthread_mutex_destroy(&store->baking[layer]);
    }
    free(store->texels);
    free(store);
}

static void lay_out(radiance_store *store, int layer)
{
    plumb_radiance *shared = &store->shared;
    plumb_radiance_map *maps = shared->maps[layer];
    for (int level = store->first_level[layer]; level < PLUMB_RADIANCE_LEVELS; level++) {
        maps[level] = (plumb_radiance_map){shared->texel_count, RADIANCE_SIZE >> level};
        shared->texel_count += maps[level].size * maps[level].size;
    }
    for (int level = 0; level < store->first_level[layer]; level++) {
        maps[level] = maps[store->first_level[layer]];
    }
}

plumb_status plumb_godot_create_radiance(const plumb_sky *sky, plumb_radiance **out,
                                         plumb_error *err)
{
    *out = NULL;
    radiance_store *store = malloc(sizeof *store);
    if (!store) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *store = (radiance_store){
        .shared = {.sky = *sky, .complete = complete, .destroy = destroy},
        .first_level = {0, 0, 1, 2, 2, 3, 4, 4},
    };
    for (int layer = 0; layer < PLUMB_RADIANCE_LAYERS; layer++) {
        store->baking[layer] = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
        lay_out(store, layer);
    }
    store->texels = calloc((size_t)store->shared.texel_count, sizeof *store->texels);
    if (!store->texels) {
        destroy(&store->shared);
        return PLUMB_FAIL_MEMORY(err);
    }
    store->shared.texels = store->texels;
    *out = &store->shared;
    return PLUMB_OK;
}
