// FLIP, one tile at a time.
#ifndef PLUMB_COMPARE_FLIP_H
#define PLUMB_COMPARE_FLIP_H

#include "plumbline/flip.h"

enum {
    PLUMB_FLIP_TILE_WIDTH = 64,
    PLUMB_FLIP_TILE_HEIGHT = 128,
    PLUMB_FLIP_TILE_SIZE = PLUMB_FLIP_TILE_WIDTH * PLUMB_FLIP_TILE_HEIGHT,
    PLUMB_FLIP_MAX_RADIUS = 55, // at PLUMB_FLIP_MAX_PPD
    PLUMB_FLIP_FILTERED = 8,    // planes that the filters make of a picture
    PLUMB_FLIP_PERCEIVED = 5,   // L, a, b, edge and point
};

// Half of a filter along one axis. The other half mirrors it, negated if it is odd.
typedef struct plumb_flip_filter {
    int radius;
    bool odd;
    float taps[PLUMB_FLIP_MAX_RADIUS + 1];
} plumb_flip_filter;

typedef struct plumb_flip_filters {
    // Contrast sensitivity. Blue against yellow is the sum of two Gaussians.
    plumb_flip_filter luminance, red_green, blue_wide, blue_narrow;
    float wide_share;
    plumb_flip_filter smooth, edge, point;
    int radius; // the greatest
} plumb_flip_filters;

// One thread's memory. All but `rgb` have rows of the tile's width.
typedef struct plumb_flip_tile {
    const plumb_flip_filters *filters;
    int rows;
    int stride;    // of `rgb`, a multiple of every lane width
    float *rgb[3]; // linear light, with a margin of filters->radius all round; overwritten
    float *along_x, *filtered;
    float *perceived[2]; // of each picture
    float *errors;
} plumb_flip_tile;

typedef struct plumb_flip_kernels {
    // From `rgb` to perceived[side].
    void (*perceive)(const plumb_flip_tile *tile, int side);
    // From both of those to `errors`.
    void (*compare)(const plumb_flip_tile *tile);
} plumb_flip_kernels;

PLUMB_DECLARE_KERNELS(plumb_flip_kernels, plumb_flip);

void plumb_flip_filters_make(float pixels_per_degree, plumb_flip_filters *out);

#endif
