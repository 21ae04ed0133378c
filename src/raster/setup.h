// Readies a group of triangles, one in each lane, for their walks over a tile.
#ifndef PLUMB_RASTER_SETUP_H
#define PLUMB_RASTER_SETUP_H

#include "raster/edge_lanes.h"
#include "raster/tile.h"

// Triangles that follow each other in a tile, all of one phase.
typedef struct triangle_group {
    int count; // the other lanes hold copies
    const plumb_binned *binned[PLUMB_LANES];
    int32_t ranks[PLUMB_LANES];
} triangle_group;

// In the order of a tile_triangle.
enum {
    DEPTH_PLANE,
    INVERSE_W_PLANE,
    SECOND_PLANE,
    THIRD_PLANE,
    PLANE_COUNT
};

typedef struct setups {
    uint32_t in_tile; // the lanes that may cover a sample of the tile
    const plumb_corner *corners[3][PLUMB_LANES];
    boxw box; // in the tile; its top left pixel is the anchor
    // Each edge is opposite the corner of its index.
    intw step_x[3], step_y[3];
    // The edge functions at the box's first group, in whole pixels' steps, to fit in 32 bits.
    intw start[PLUMB_MAX_SAMPLES][3];
    floatw planes[PLANE_COUNT][4]; // transposed; see plane_of
} setups;

PLUMB_INLINE tile_plane plane_of(const setups *group, int plane, int lane)
{
    tile_plane one;
    memcpy(&one, (const floatq *)&group->planes[plane][lane % 4U] + lane / 4U, sizeof one);
    return one;
}

// Without `for_shading`, the only plane is that of depth.
void PLUMB_KERNEL(plumb_tile_set_up)(const tile *t, const triangle_group *triangles,
                                     bool for_shading, setups *out);

// coverage.lanes.c: each finds the samples of a group's triangles, for which the tile must have
// room. The first records their winners; the second keeps nothing but depths; the third queues
// them.
void PLUMB_KERNEL(plumb_tile_add_visibility)(tile *t, const triangle_group *triangles);
void PLUMB_KERNEL(plumb_tile_add_depth)(tile *t, const triangle_group *triangles);
plumb_status PLUMB_KERNEL(plumb_tile_add_in_order)(tile *t, const triangle_group *triangles);

#endif
