// Pieces as boxes along their building's axes.
#ifndef PLUMB_REF_PIECES_BOXES_H
#define PLUMB_REF_PIECES_BOXES_H

#include "world/building.h"

typedef struct plumb_extent {
    plumb_vec3 low, high;
} plumb_extent;

static inline plumb_extent plumb_extent_of(const plumb_piece *piece)
{
    plumb_extent box;
    plumb_piece_bounds(piece, &box.low, &box.high);
    return box;
}

static inline float plumb_gap_between(float low_a, float high_a, float low_b, float high_b)
{
    return plumb_greater_float(low_a - high_b, low_b - high_a);
}

// The widest gap between two boxes along any axis. It is negative if they overlap.
static inline float plumb_extent_gap(const plumb_extent *a, const plumb_extent *b)
{
    const float x = plumb_gap_between(a->low.x, a->high.x, b->low.x, b->high.x);
    const float y = plumb_gap_between(a->low.y, a->high.y, b->low.y, b->high.y);
    const float z = plumb_gap_between(a->low.z, a->high.z, b->low.z, b->high.z);
    return plumb_greater_float(y, plumb_greater_float(x, z));
}

#endif
