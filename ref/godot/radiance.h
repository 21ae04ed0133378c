// A sky's radiance maps, baked as Godot bakes them at its default size and quality.
//
// Godot draws the sky into the sharpest layer, and halves that for its levels. Each other layer is
// a weighted sum of GGX samples from those levels. It makes them all at full size; here a layer is
// baked no finer than its blur needs.
#ifndef PLUMB_REF_GODOT_RADIANCE_H
#define PLUMB_REF_GODOT_RADIANCE_H

#include "plumbline/environment.h"
#include "plumbline/isa.h"
#include "plumbline/system.h"

#include <stdatomic.h>

enum {
    RADIANCE_SIZE = 640, // of the finest level, with its border
    MOST_RADIANCE_TAPS = 256,
};

typedef struct radiance_store {
    plumb_radiance shared;
    plumb_vec4 *texels;
    int32_t first_level[PLUMB_RADIANCE_LAYERS]; // finer levels have the same map as this one
    float merged_texels; // taps within this share of a texel of each other are read as one
    // Every thread that needs a layer takes rows of it, and the last to finish makes its levels.
    atomic_int rows_taken[PLUMB_RADIANCE_LAYERS], rows_done[PLUMB_RADIANCE_LAYERS];
    atomic_uint baked; // a bit for each layer
    plumb_lock *lock;  // its waiters wake when a layer is done
} radiance_store;

static inline int radiance_border_of(plumb_radiance_map map)
{
    return map.size / 10;
}

// One bilinear read of the sharpest layer, in a frame whose z is the texel's own direction.
typedef struct radiance_tap {
    plumb_vec3 direction;
    float weight;
    int level;
} radiance_tap;

typedef struct radiance_filter {
    float merged_texels;
    int count;
    radiance_tap taps[MOST_RADIANCE_TAPS]; // their weights sum to 1
} radiance_filter;

// Each fills one row of a map, inside its border.
typedef struct plumb_radiance_kernels {
    void (*draw_sky)(const radiance_store *store, plumb_radiance_map map, int y);
    void (*blur)(const radiance_store *store, const radiance_filter *filter, plumb_radiance_map map,
                 int y);
} plumb_radiance_kernels;

PLUMB_DECLARE_KERNELS(plumb_radiance_kernels, plumb_godot_radiance_kernels);

plumb_status plumb_godot_create_radiance(const plumb_sky *sky, plumb_radiance **out,
                                         plumb_error *err);

// Bakes the layer unless that is done. Thread-safe.
void plumb_godot_bake_layer(radiance_store *store, const plumb_radiance_kernels *kernels,
                            int layer);

// Makes the rest of a layer whose first map is filled inside its border.
void plumb_godot_derive_levels(const radiance_store *store, int layer);

// The taps of a layer from 1 to 7.
void plumb_godot_radiance_filter(int layer, float merged_texels, radiance_filter *out);

#endif
