// Clipping in homogeneous coordinates, against the near and far planes and the guard band.
#ifndef PLUMB_RASTER_CLIP_H
#define PLUMB_RASTER_CLIP_H

#include "plumbline/maths.h"
#include "raster/layout.h"

// Each of six planes adds one corner to a convex polygon; the rest is room for rounding.
#define PLUMB_MAX_CLIPPED_CORNERS 12

// A position in clip space, and the share of the second and third corners in its varyings.
typedef struct plumb_clip_point {
    double position[4];
    double share[2];
    const plumb_corner *original; // NULL for a point made by a cut
} plumb_clip_point;

typedef struct plumb_clipped {
    int count;
    plumb_clip_point points[PLUMB_MAX_CLIPPED_CORNERS];
} plumb_clipped;

// Clips a line (`count` 2) or a triangle (3). A primitive with a position that is not finite is
// dropped. Two triangles that share an edge cut it at the same point.
void plumb_clip(const plumb_corner *const *corners, int count, plumb_vec2 viewport,
                plumb_clipped *out);

// Makes the corner at one point of what plumb_clip left of `corners`.
void plumb_clip_make_corner(const plumb_corner *const *corners, int count,
                            const plumb_clip_point *point, const plumb_layout *layout,
                            plumb_vec2 viewport, plumb_corner *out);

#endif
