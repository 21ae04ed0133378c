// Coverage in exact integers: 8 sub-pixel bits and the top-left rule (Direct3D 11.3, 3.4).
#ifndef PLUMB_RASTER_EDGES_H
#define PLUMB_RASTER_EDGES_H

#include "raster/layout.h"

#define PLUMB_SUBPIXEL_BITS 8
#define PLUMB_SUBPIXELS (1 << PLUMB_SUBPIXEL_BITS)
#define PLUMB_MAX_SAMPLES 4

typedef struct plumb_point {
    int32_t x, y;
} plumb_point;

// Inclusive, in pixels. Empty if a minimum is past its maximum.
typedef struct plumb_box {
    int32_t left, top, right, bottom;
} plumb_box;

// Vulkan's standard positions, in sub-pixels from the pixel's top left corner.
static inline plumb_point plumb_sample_position(int samples, int index)
{
    static const plumb_point four[PLUMB_MAX_SAMPLES] = {{96, 32}, {224, 96}, {32, 160}, {160, 224}};
    return samples == 1 ? (plumb_point){128, 128} : four[index];
}

// Twice the area, positive if the corners run clockwise.
static inline int64_t plumb_double_area(const plumb_corner *a, const plumb_corner *b,
                                        const plumb_corner *c)
{
    return (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(c->x - a->x) * (b->y - a->y);
}

// An edge of a clockwise triangle. Its function grows by step_x and step_y for each sub-pixel.
typedef struct plumb_edge {
    int32_t step_x, step_y;
    plumb_point from;
} plumb_edge;

static inline plumb_edge plumb_edge_between(const plumb_corner *from, const plumb_corner *to)
{
    return (plumb_edge){from->y - to->y, to->x - from->x, {from->x, from->y}};
}

// Positive on the triangle's side; `at` is in sub-pixels.
static inline int64_t plumb_edge_value(plumb_edge edge, plumb_point at)
{
    return (int64_t)edge.step_x * (at.x - edge.from.x) +
           (int64_t)edge.step_y * (at.y - edge.from.y);
}

// The same with the fill rule: not negative exactly where a sample counts as inside.
static inline int64_t plumb_edge_test(plumb_edge edge, plumb_point at)
{
    const bool top_or_left = (edge.step_x > 0) | ((edge.step_x == 0) & (edge.step_y > 0));
    return plumb_edge_value(edge, at) - !top_or_left;
}

// Whether the whole box is outside the edge.
static inline bool plumb_edge_excludes(plumb_edge edge, plumb_box box)
{
    const plumb_point most_inside = {(edge.step_x > 0 ? box.right + 1 : box.left) * PLUMB_SUBPIXELS,
                                     (edge.step_y > 0 ? box.bottom + 1 : box.top) *
                                         PLUMB_SUBPIXELS};
    return plumb_edge_value(edge, most_inside) < 0;
}

static inline int32_t plumb_lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t plumb_greater(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

// The pixels of `within` that have a sample inside the triangle's bounds.
static inline plumb_box plumb_triangle_box(const plumb_corner *a, const plumb_corner *b,
                                           const plumb_corner *c, int samples, plumb_box within)
{
    // Samples lie at least this far from every side of their pixel.
    const int32_t inset = samples == 1 ? 128 : 32;
    const int32_t left = plumb_lesser(a->x, plumb_lesser(b->x, c->x)) + inset - 1;
    const int32_t top = plumb_lesser(a->y, plumb_lesser(b->y, c->y)) + inset - 1;
    const int32_t right = plumb_greater(a->x, plumb_greater(b->x, c->x)) - inset;
    const int32_t bottom = plumb_greater(a->y, plumb_greater(b->y, c->y)) - inset;
    return (plumb_box){plumb_greater(left >> PLUMB_SUBPIXEL_BITS, within.left),
                       plumb_greater(top >> PLUMB_SUBPIXEL_BITS, within.top),
                       plumb_lesser(right >> PLUMB_SUBPIXEL_BITS, within.right),
                       plumb_lesser(bottom >> PLUMB_SUBPIXEL_BITS, within.bottom)};
}

static inline bool plumb_box_is_empty(plumb_box box)
{
    return (box.left > box.right) | (box.top > box.bottom);
}

#endif
