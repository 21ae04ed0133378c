// A queued group's pixels and planes, where each quad may belong to another triangle.
#ifndef PLUMB_RASTER_GROUP_PLANES_H
#define PLUMB_RASTER_GROUP_PLANES_H

#include "raster/tile.h"

// Word k of each quad, in all four of its lanes.
#define spread_wordw(words, k) shuffle_quadsw(words, words, k, k, k, k)

typedef int32_t intq __attribute__((vector_size(16)));

PLUMB_INLINE plumb_point quad_origin(unsigned quad)
{
    return (plumb_point){(int32_t)(quad % TILE_QUADS_ACROSS * 2),
                         (int32_t)(quad / TILE_QUADS_ACROSS * 2)};
}

// Each lane's pixel, given that of its quad's top left.
PLUMB_INLINE vec2w pixels_from(const plumb_point origins[PLUMB_QUADS])
{
    floatq x[PLUMB_QUADS];
    floatq y[PLUMB_QUADS];
    PLUMB_UNROLL
    for (int i = 0; i < PLUMB_QUADS; i++) {
        x[i] = (floatq)((intq){0, 1, 0, 1} + origins[i].x);
        y[i] = (floatq)((intq){0, 0, 1, 1} + origins[i].y);
    }
    return (vec2w){to_floatw((intw)join_quadsw(x)), to_floatw((intw)join_quadsw(y))};
}

// Each lane's pixel, from its triangle's anchor.
PLUMB_INLINE vec2w group_offsets(const queued_group *group)
{
    plumb_point origins[PLUMB_QUADS];
    PLUMB_UNROLL
    for (int i = 0; i < PLUMB_QUADS; i++) {
        const plumb_point in_tile = quad_origin(group->quads[i]);
        origins[i] = (plumb_point){in_tile.x - group->triangles[i]->anchor_x,
                                   in_tile.y - group->triangles[i]->anchor_y};
    }
    return pixels_from(origins);
}

// The plane that is `offset` bytes into each quad's triangle.
PLUMB_INLINE floatw group_plane_at(const queued_group *group, size_t offset, vec2w at)
{
    floatq planes[PLUMB_QUADS];
    PLUMB_UNROLL
    for (int i = 0; i < PLUMB_QUADS; i++) {
        planes[i] = load_quad((const char *)group->triangles[i] + offset);
    }
    const floatw words = join_quadsw(planes);
    return plane_atw(spread_wordw(words, 0), spread_wordw(words, 1), spread_wordw(words, 2), at.x,
                     at.y);
}

#define group_planew(group, plane, at) group_plane_at(group, offsetof(tile_triangle, plane), at)

#endif
