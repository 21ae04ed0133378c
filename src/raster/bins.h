// Sorts triangles into the tiles that they may touch.
#ifndef PLUMB_RASTER_BINS_H
#define PLUMB_RASTER_BINS_H

#include "raster/edges.h"
#include "raster/pass.h"

// Corners that belong to one instance of one item.
typedef struct plumb_corner_set {
    const plumb_item *item;
    const void *corners;
    uint32_t instance;
} plumb_corner_set;

typedef struct plumb_binned {
    const plumb_corner_set *set;
    uint32_t corners[3];     // clockwise; the first gives the flat varyings
    uint32_t primitive : 31; // in the mesh
    uint32_t front_facing : 1;
} plumb_binned;

// A run of one job's triangles in one tile.
typedef struct plumb_bin {
    struct plumb_bin *next; // first among the job's bins, then, once linked, among the tile's
    size_t job;
    int tile;
    uint16_t count, capacity;
    plumb_binned triangles[];
} plumb_bin;

// One job's output. Jobs are numbered in drawing order.
typedef struct plumb_binner {
    const plumb_pass *pass;
    plumb_worker *worker;
    size_t job;
    plumb_bin *newest;
    bool out_of_memory;
} plumb_binner;

// Bins a triangle that is clockwise, has an area, and needs no clipping.
void plumb_bin_triangle(plumb_binner *binner, plumb_binned triangle, const plumb_corner *a,
                        const plumb_corner *b, const plumb_corner *c);

// Puts a job's bins, given by the newest, at the front of their tiles' lists. Call it for the last
// job first.
void plumb_bins_link(plumb_bin **by_tile, plumb_bin *newest);

#endif
