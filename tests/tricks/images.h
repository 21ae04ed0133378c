// Making and reading images in a test's folder.
#ifndef PLUMB_TESTS_TRICKS_IMAGES_H
#define PLUMB_TESTS_TRICKS_IMAGES_H

#include "support/pixels.h"
#include "support/scratch.h"
#include "tricks/bake.h"

#include <criterion/criterion.h>

// Texels are 0xrrggbb.
typedef uint32_t texel_maker(int x, int y, uint32_t seed);

static inline uint32_t flat(int x, int y, uint32_t color)
{
    (void)x, (void)y;
    return color;
}

// Levels from 64 to 191, so that none is too far from the mean.
static inline uint32_t speckled(int x, int y, uint32_t seed)
{
    return (plumb_hash(seed, (uint32_t)(y << 16 | x)) & 0x7f7f7f) + 0x404040;
}

static inline plumb_image *make_image(int width, int height, texel_maker *make, uint32_t seed)
{
    plumb_image *image = NULL;
    cr_assert_eq(plumb_image_create(width, height, PLUMB_RGBA8, &image, NULL), PLUMB_OK);
    for (int i = 0; i < width * height; i++) {
        plumb_set_texel(image, (size_t)i, make(i % width, i / width, seed));
    }
    return image;
}

static inline void save_image(const char *name, int width, int height, texel_maker *make,
                              uint32_t seed)
{
    plumb_image *image = make_image(width, height, make, seed);
    cr_assert_eq(plumb_image_save_png(image, scratch_path(name), NULL), PLUMB_OK);
    plumb_image_destroy(image);
}

#endif
