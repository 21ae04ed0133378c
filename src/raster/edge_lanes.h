// A triangle in each lane, in exact integers: 8 sub-pixel bits and the top-left rule (Direct3D
// 11.3, 3.4).
#ifndef PLUMB_RASTER_EDGE_LANES_H
#define PLUMB_RASTER_EDGE_LANES_H

#include "plumbline/lanes.h"
#include "raster/edges.h"

// Wider than a register, so no function takes or returns one.
typedef double doublew __attribute__((vector_size(8 * PLUMB_LANES)));
#define to_doublew(x) __builtin_convertvector(x, doublew)
#define narrowedw(x) __builtin_convertvector(x, floatw)

typedef struct pointw {
    intw x, y;
} pointw;

typedef struct boxw {
    intw left, top, right, bottom;
} boxw;

// An edge of a clockwise triangle. Its function is positive on the triangle's side, and grows by
// step_x and step_y for each sub-pixel.
typedef struct edgew {
    intw step_x, step_y;
    pointw from;
} edgew;

PLUMB_INLINE edgew edge_betweenw(pointw from, pointw to)
{
    return (edgew){from.y - to.y, to.x - from.x, from};
}

// The function at a point in sub-pixels, exactly. At the third corner it is twice the area.
#define edge_valuew(edge, at)                                                                      \
    (to_doublew((edge).step_x) * to_doublew((at).x - (edge).from.x) +                              \
     to_doublew((edge).step_y) * to_doublew((at).y - (edge).from.y))

// The fill rule: with this added, the function is not negative exactly where a sample is inside.
PLUMB_INLINE intw edge_biasw(edgew edge)
{
    return ~((edge.step_x > 0) | ((edge.step_x == 0) & (edge.step_y > 0)));
}

// In sub-pixels.
PLUMB_INLINE boxw bounds_ofw(pointw a, pointw b, pointw c)
{
    return (boxw){min_intw(a.x, min_intw(b.x, c.x)), min_intw(a.y, min_intw(b.y, c.y)),
                  max_intw(a.x, max_intw(b.x, c.x)), max_intw(a.y, max_intw(b.y, c.y))};
}

// The pixels of `within` that may have a sample inside the bounds.
PLUMB_INLINE boxw pixels_ofw(boxw bounds, int samples, plumb_box within)
{
    // Samples lie at least this far from every side of their pixel.
    const int32_t inset = samples == 1 ? 128 : 32;
    return (boxw){
        max_intw((bounds.left + (inset - 1)) >> PLUMB_SUBPIXEL_BITS, splat_intw(within.left)),
        max_intw((bounds.top + (inset - 1)) >> PLUMB_SUBPIXEL_BITS, splat_intw(within.top)),
        min_intw((bounds.right - inset) >> PLUMB_SUBPIXEL_BITS, splat_intw(within.right)),
        min_intw((bounds.bottom - inset) >> PLUMB_SUBPIXEL_BITS, splat_intw(within.bottom))};
}

PLUMB_INLINE maskw is_emptyw(boxw box)
{
    return (box.left > box.right) | (box.top > box.bottom);
}

// A corner in each lane.
typedef struct cornerw {
    pointw at;
    floatw depth, inverse_w;
} cornerw;

PLUMB_INLINE cornerw load_cornersw(const plumb_corner *const corners[PLUMB_LANES])
{
    floatw words[4];
    PLUMB_UNROLL
    for (int row = 0; row < 4; row++) {
        floatq quads[PLUMB_QUADS];
        PLUMB_UNROLL
        for (int quad = 0; quad < PLUMB_QUADS; quad++) {
            quads[quad] = load_quad(corners[4 * quad + row]);
        }
        words[row] = join_quadsw(quads);
    }
    transpose_quadsw(words);
    return (cornerw){{(intw)words[0], (intw)words[1]}, words[2], words[3]};
}

#endif
