// The captures cover one size of 2D screen texture; this covers the narrow ones.
#include "raster/backdrop_blur.h"

#include <criterion/criterion.h>
#include <stdint.h>
#include <string.h>

static plumb_image *filled_image(int width, int height, uint8_t level)
{
    plumb_image *image = NULL;
    cr_assert_eq(plumb_image_create(width, height, PLUMB_RGBA8, &image, NULL), PLUMB_OK);
    memset(image->pixels, level, (size_t)width * height * 4);
    return image;
}

static int halved(int side)
{
    return side > 1 ? side / 2 : 1;
}

Test(backdrop, blurring_keeps_a_plain_picture_at_any_size)
{
    for (int width = 1; width <= 9; width++) {
        for (int height = 1; height <= 9; height++) {
            plumb_image *from = filled_image(width, height, 255);
            plumb_image *half = filled_image(halved(width), halved(height), 0);
            cr_assert(plumb_backdrop_halve(from, half));
            cr_expect_arr_eq(half->pixels, from->pixels, (size_t)half->width * half->height * 4);
            plumb_image_destroy(from);
            plumb_image_destroy(half);
        }
    }
}
