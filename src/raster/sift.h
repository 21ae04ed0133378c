// Finds the triangles that may cover a sample, from their corners' places on the screen alone.
#ifndef PLUMB_RASTER_SIFT_H
#define PLUMB_RASTER_SIFT_H

#include "raster/pass.h"

typedef struct plumb_triangles {
    const void *corners;
    size_t corner_size;
    const uint32_t *indices; // three for each
    uint32_t first_index;    // the one that names the first corner
    uint32_t count;
} plumb_triangles;

typedef struct plumb_survivor {
    uint32_t index;
    uint16_t counterclockwise, needs_clipping; // with the second set, only `index` is known
    uint16_t left, top, right, bottom;         // the tiles of its bounds, inclusive
} plumb_survivor;

// A list of survivors needs room for this many more than there are triangles.
#define PLUMB_SURVIVOR_SLACK 1

// Lists them in order, and returns how many there are.
typedef uint32_t plumb_sift(const plumb_pass *pass, const plumb_triangles *triangles,
                            plumb_cull cull, plumb_survivor *out);

typedef struct plumb_sift_kernels {
    plumb_sift *sift;
} plumb_sift_kernels;

PLUMB_DECLARE_KERNELS(plumb_sift_kernels, plumb_sift_stage);

#endif
