// A stretch's pixels and planes, where each quad may belong to another triangle.
#ifndef PLUMB_RASTER_GROUP_PLANES_H
#define PLUMB_RASTER_GROUP_PLANES_H

#include "raster/tile.h"

// Word k of each quad, in all four of its lanes.
#define spread_wordw(words, k) shuffle_quadsw(words, words, k, k, k, k)

// The four words that are `offset` bytes into each quad's triangle.
PLUMB_INLINE floatw words_of_triangles(const stretch *run, size_t offset)
{
    floatq words[PLUMB_QUADS];
    PLUMB_UNROLL
    for (int i = 0; i < PLUMB_QUADS; i++) {
        words[i] = load_quad((const char *)run->triangles[i] + offset);
    }
    return join_quadsw(words);
}

#define triangle_wordsw(run, field) words_of_triangles(run, offsetof(tile_triangle, field))

typedef struct planew {
    floatw at_anchor, per_x, per_y;
} planew;

PLUMB_INLINE planew spread_plane(floatw words)
{
    return (planew){spread_wordw(words, 0), spread_wordw(words, 1), spread_wordw(words, 2)};
}

PLUMB_INLINE floatw evaluate_plane(planew plane, vec2w at)
{
    return plane_atw(plane.at_anchor, plane.per_x, plane.per_y, at.x, at.y);
}

PLUMB_INLINE vec2w anchors_of(const stretch *run)
{
    const floatw words = triangle_wordsw(run, anchor_x);
    return (vec2w){spread_wordw(words, 0), spread_wordw(words, 1)};
}

// Each lane's pixel, from a point in the tile.
PLUMB_INLINE vec2w group_pixels(const tile *t, const queued_group *group, vec2w from, bool whole)
{
    floatq x[PLUMB_QUADS];
    floatq y[PLUMB_QUADS];
    PLUMB_UNROLL
    for (int i = 0; i < PLUMB_QUADS; i++) {
        x[i] = t->quad_x[group->quads[i] % TILE_QUADS_ACROSS];
        y[i] = t->quad_y[group->quads[whole ? 0 : i] / TILE_QUADS_ACROSS];
    }
    const floatw across = whole ? (floatw)loadw(&t->quad_x[group->quads[0] % TILE_QUADS_ACROSS])
                                : (floatw)join_quadsw(x);
    return (vec2w){across - from.x, join_quadsw(y) - from.y};
}

#endif
