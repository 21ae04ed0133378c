// Reading and writing single texels, for those who bake images.
#ifndef PLUMB_REF_BAKING_TEXELS_H
#define PLUMB_REF_BAKING_TEXELS_H

#include "plumbline/image.h"

#include <stddef.h>
#include <stdint.h>

// A channel of an image of 8 or 16 bits, in 8. Each texel counts for four.
static inline uint32_t plumb_level_at(const plumb_image *image, size_t channel)
{
    return image->format == PLUMB_RGBA16 ? (((const uint16_t *)image->pixels)[channel] + 128U) / 257
                                         : ((const uint8_t *)image->pixels)[channel];
}

// As 0xaarrggbb.
static inline uint32_t plumb_texel_at(const plumb_image *image, size_t index)
{
    return plumb_level_at(image, 4 * index + 3) << 24 | plumb_level_at(image, 4 * index) << 16 |
           plumb_level_at(image, 4 * index + 1) << 8 | plumb_level_at(image, 4 * index + 2);
}

// Sets a texel of an 8-bit image to an opaque 0xrrggbb.
static inline void plumb_set_texel(plumb_image *image, size_t index, uint32_t color)
{
    uint8_t *texel = (uint8_t *)image->pixels + 4 * index;
    texel[0] = (uint8_t)(color >> 16);
    texel[1] = (uint8_t)(color >> 8);
    texel[2] = (uint8_t)color;
    texel[3] = 255;
}

// `at` as a place in a row of `size` that repeats.
static inline int plumb_wrap_texel(int at, int size)
{
    return at >= 0 && at < size ? at : (at % size + size) % size;
}

#endif
