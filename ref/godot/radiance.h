// A sky's radiance maps, baked as Godot bakes them at its default size and quality.
//
// Godot draws the sky into the sharpest layer, and halves that for its levels. Each other layer is
// a weighted sum of GGX samples from those levels. It stores them all at full size; here a layer
// starts at the first level that is fine enough for its blur.
#ifndef PLUMB_REF_GODOT_RADIANCE_H
#define PLUMB_REF_GODOT_RADIANCE_H

#include "plumbline/environment.h"
#include "plumbline/isa.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    RADIANCE_SIZE = 640, // of the finest level, with its border
    MOST_RADIANCE_TAPS = 256,
};

typedef struct radiance_store {
    plumb_radiance shared;
    plumb_vec4 *texels;
    int32_t first_level[PLUMB_RADIANCE_LAYERS];
    atomic_uint baked; // a bit for each layer
    pthread_mutex_t baking[PLUMB_RADIANCE_LAYERS];
} radiance_store;

// One bilinear read of the sharpest layer, in a frame whose z is the texel's own direction.
typedef struct radiance_tap {
    plumb_vec3 direction;
    float weight;
    int level;
} radiance_tap;

typedef struct radiance_filter {
    int count;
    radiance_tap taps[MOST_RADIANCE_TAPS]; // their weights sum to 1
} radiance_filter;

// Each fills a map inside its border.
typedef struct plumb_radiance_kernels {
    void (*draw_sky)(const radiance_store *store, plumb_radiance_map map);
    void (*blur)(const radiance_store *store, const radiance_filter *filter,
                 plumb_radiance_map map);
} plumb_radiance_kernels;

PLUMB_DECLARE_KERNELS(plumb_radiance_kernels, plumb_godot_radiance_kernels);

plumb_status plumb_godot_create_radiance(const plumb_sky *sky, plumb_radiance **out,
                                         plumb_error *err);

// Bakes the layer unless that is done. Thread-safe.
void plumb_godot_bake_layer(radiance_store *store, const plumb_radiance_kernels *kernels,
                            int layer);

// The taps of a layer from 1 to 7.
void plumb_godot_radiance_filter(int layer, radiance_filter *out);

#endif
