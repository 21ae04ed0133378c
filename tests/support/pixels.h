// Reading pictures in a test, and the sRGB curve as its standard gives it.
#ifndef PLUMB_TESTS_PIXELS_H
#define PLUMB_TESTS_PIXELS_H

#include "plumbline/image.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdint.h>

// The caller owns it. A failure ends the test.
static inline plumb_image *open_image(const char *path)
{
    plumb_image *image = NULL;
    plumb_error err;
    cr_assert_eq(plumb_image_load(path, &image, &err), PLUMB_OK, "%s", err.message);
    return image;
}

// The four bytes of an 8-bit image's pixel.
static inline uint8_t *pixel_at(const plumb_image *image, int x, int y)
{
    return (uint8_t *)image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

// The same as 0xrrggbb.
static inline uint32_t color_at(const plumb_image *image, int x, int y)
{
    const uint8_t *pixel = pixel_at(image, x, y);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

static inline double decode_srgb(double c)
{
    return c < 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4);
}

static inline double encode_srgb(double c)
{
    return c < 0.0031308 ? c * 12.92 : 1.055 * pow(c, 1 / 2.4) - 0.055;
}

#endif
