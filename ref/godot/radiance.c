#include "godot/radiance.h"

#include <stdlib.h>

// How much of Godot's work is left out. A change here changes every picture that has a sky.
typedef struct quality {
    int baked_levels[PLUMB_RADIANCE_LAYERS];
    float merged_texels;
} quality;

// An image may hold fine detail, and lamps thousands of times as bright as the rest.
static const quality for_images = {{0, 0, 1, 2, 2, 3, 3, 3}, 0.3f};
static const quality for_gradients = {{0, 1, 1, 2, 3, 3, 3, 3}, 0.4f};
static const quality unabridged = {{0}, 0.02f};

static void finish_layer(radiance_store *store, int layer)
{
    plumb_godot_derive_levels(store, layer);
    plumb_lock_take(store->lock);
    store->baked |= 1U << layer;
    plumb_lock_wake_all(store->lock);
    plumb_lock_release(store->lock);
}

// With no filter, the layer is the sky itself.
static void help_bake(radiance_store *store, const plumb_radiance_kernels *kernels, int layer,
                      const radiance_filter *filter)
{
    const plumb_radiance_map map = store->shared.maps[layer][0];
    const int border = radiance_border_of(map);
    const int rows = map.size - 2 * border;
    for (int row = store->rows_taken[layer]++; row < rows; row = store->rows_taken[layer]++) {
        if (filter) {
            kernels->blur(store, filter, map, border + row);
        } else {
            kernels->draw_sky(store, map, border + row);
        }
        if (++store->rows_done[layer] == rows) {
            finish_layer(store, layer);
        }
    }
    plumb_lock_take(store->lock);
    while (!(store->baked & 1U << layer)) {
        plumb_lock_wait(store->lock);
    }
    plumb_lock_release(store->lock);
}

void plumb_godot_bake_layer(radiance_store *store, const plumb_radiance_kernels *kernels, int layer)
{
    if (!(store->baked & 1U)) {
        help_bake(store, kernels, 0, NULL);
    }
    if (!(store->baked & 1U << layer)) {
        radiance_filter filter;
        plumb_godot_radiance_filter(layer, store->merged_texels, &filter);
        help_bake(store, kernels, layer, &filter);
    }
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
    plumb_lock_destroy(store->lock);
    free(store->texels);
    free(store);
}

// The baked map stands for every level that is finer than its size.
static void lay_out(radiance_store *store, int layer, int baked_level)
{
    plumb_radiance *shared = &store->shared;
    plumb_radiance_map *maps = shared->maps[layer];
    store->first_level[layer] = baked_level > 0 ? baked_level - 1 : 0;
    for (int level = 0; level < PLUMB_RADIANCE_LEVELS; level++) {
        if (level > 0 && level < baked_level) {
            maps[level] = maps[0];
        } else {
            const int size = RADIANCE_SIZE >> (level > baked_level ? level : baked_level);
            maps[level] = (plumb_radiance_map){shared->texel_count, size};
            shared->texel_count += size * size;
        }
    }
}

static plumb_status unabridge(const plumb_radiance *radiance, plumb_radiance **out,
                              plumb_error *err);

static plumb_status create(const plumb_sky *sky, const quality *chosen, plumb_radiance **out,
                           plumb_error *err)
{
    *out = NULL;
    radiance_store *store = malloc(sizeof *store);
    if (!store) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *store = (radiance_store){
        .shared = {.sky = *sky, .complete = complete, .unabridge = unabridge, .destroy = destroy},
        .merged_texels = chosen->merged_texels,
    };
    for (int layer = 0; layer < PLUMB_RADIANCE_LAYERS; layer++) {
        lay_out(store, layer, chosen->baked_levels[layer]);
    }
    store->texels = calloc((size_t)store->shared.texel_count, sizeof *store->texels);
    if (!store->texels || plumb_lock_create(&store->lock, NULL) != PLUMB_OK) {
        destroy(&store->shared);
        return PLUMB_FAIL_MEMORY(err);
    }
    store->shared.texels = store->texels;
    *out = &store->shared;
    return PLUMB_OK;
}

static plumb_status unabridge(const plumb_radiance *radiance, plumb_radiance **out,
                              plumb_error *err)
{
    return create(&radiance->sky, &unabridged, out, err);
}

plumb_status plumb_godot_create_radiance(const plumb_sky *sky, plumb_radiance **out,
                                         plumb_error *err)
{
    return create(sky, sky->image.texture ? &for_images : &for_gradients, out, err);
}
