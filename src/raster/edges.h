// The grid of pixels, sub-pixels and samples.
#ifndef PLUMB_RASTER_EDGES_H
#define PLUMB_RASTER_EDGES_H

#include "plumbline/maths.h"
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

#endif
