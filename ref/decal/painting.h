// What the pictures of decals are painted with.
#ifndef PLUMB_REF_DECAL_PAINTING_H
#define PLUMB_REF_DECAL_PAINTING_H

#include "plumbline/image.h"
#include "plumbline/maths.h"

#include <math.h>

enum {
    LONG_PERIOD = 1024, // for noise that need not tile
};

// Gives a texel's colour and alpha, from 0 to 1. `context` is the picture's own.
typedef plumb_vec4 painter(const void *context, int x, int y);

static inline float ramp(float from, float to, float x)
{
    const float t = plumb_saturate((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static inline plumb_status paint(int width, int height, painter *color_at, const void *context,
                                 plumb_image **out, plumb_error *err)
{
    PLUMB_TRY(plumb_image_create(width, height, PLUMB_RGBA8, out, err));
    uint8_t *byte = (*out)->pixels;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const plumb_vec4 color = color_at(context, x, y);
            const float channels[4] = {color.x, color.y, color.z, color.w};
            for (int i = 0; i < 4; i++) {
                *byte++ = (uint8_t)(plumb_saturate(channels[i]) * 255 + 0.5f);
            }
        }
    }
    return PLUMB_OK;
}

static inline float slope_at(uint32_t seed, int period, int column, int row, float dx, float dy)
{
    const uint32_t wrap = (uint32_t)period - 1;
    const uint32_t word =
        plumb_hash(seed, ((uint32_t)row & wrap) << 16 | ((uint32_t)column & wrap));
    return ((float)(word & 0xffff) / 32768 - 1) * dx + ((float)(word >> 16) / 32768 - 1) * dy;
}

// Perlin's gradient noise, within about 0.6 of 0. It repeats after `period`, a power of two.
static inline float perlin(uint32_t seed, int period, float x, float y)
{
    const int column = (int)floorf(x), row = (int)floorf(y);
    const float dx = x - (float)column, dy = y - (float)row;
    const float across = ramp(0, 1, dx), down = ramp(0, 1, dy);
    const float above = slope_at(seed, period, column, row, dx, dy) * (1 - across) +
                        slope_at(seed, period, column + 1, row, dx - 1, dy) * across;
    const float below = slope_at(seed, period, column, row + 1, dx, dy - 1) * (1 - across) +
                        slope_at(seed, period, column + 1, row + 1, dx - 1, dy - 1) * across;
    return above * (1 - down) + below * down;
}

// The pictures `scratches` and `scratches_normal`.
plumb_status plumb_make_scratches(int layer, plumb_image **out, plumb_error *err);
plumb_status plumb_make_grooves(int layer, plumb_image **out, plumb_error *err);

#endif
