#include "building/painters.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum {
    SIZE = PLUMB_PICTURE_SIZE,
    DAMP = 0,
    CLEAN = 1,
};

static plumb_image *generated(int layer)
{
    plumb_image *image = NULL;
    cr_assert_eq(plumb_patterns_picture.generate(layer, &image, NULL), PLUMB_OK);
    return image;
}

static int texel(const plumb_image *image, int x, int y, int channel)
{
    return ((const uint8_t *)image->pixels)[4 * (y % SIZE * SIZE + x % SIZE) + channel];
}

// How much the picture changes from one column, or row, to the next.
static int change_after(const plumb_image *image, int line, bool rows, int channel)
{
    int sum = 0;
    for (int i = 0; i < SIZE; i++) {
        sum += rows ? abs(texel(image, i, line, channel) - texel(image, i, line + 1, channel))
                    : abs(texel(image, line, i, channel) - texel(image, line + 1, i, channel));
    }
    return sum;
}

// A joint may lie on the seam, so it is held to the sharpest change inside, with a tenth to spare.
static bool seam_is_hidden(const plumb_image *image, bool rows, int channel)
{
    int sharpest = 0;
    for (int line = 0; line < SIZE - 1; line++) {
        const int change = change_after(image, line, rows, channel);
        sharpest = change > sharpest ? change : sharpest;
    }
    return 10 * change_after(image, SIZE - 1, rows, channel) <= 11 * sharpest;
}

Test(pictures, tile_both_ways_in_both_forms)
{
    for (int layer = 0; layer < PLUMB_PICTURE_COUNT; layer++) {
        plumb_image *image = generated(layer);
        for (int channel = DAMP; channel <= CLEAN; channel++) {
            cr_expect(seam_is_hidden(image, false, channel), "layer %d, across", layer);
            cr_expect(seam_is_hidden(image, true, channel), "layer %d, down", layer);
        }
        plumb_image_destroy(image);
    }
}

Test(pictures, the_seam_check_sees_a_picture_that_does_not_tile)
{
    plumb_image *image = generated(PLUMB_PICTURE_PLASTER);
    uint8_t *bytes = image->pixels;
    for (int i = 0; i < SIZE * SIZE; i++) {
        bytes[4 * i + CLEAN] = (uint8_t)(bytes[4 * i + CLEAN] - i % SIZE / 32);
    }
    cr_expect_not(seam_is_hidden(image, false, CLEAN));
    plumb_image_destroy(image);
}

Test(pictures, are_light_when_clean_and_darker_when_damp)
{
    for (int layer = 0; layer < PLUMB_PICTURE_COUNT; layer++) {
        plumb_image *image = generated(layer);
        int clean = 0, damp = 0;
        for (int i = 0; i < SIZE * SIZE; i++) {
            clean += texel(image, i % SIZE, i / SIZE, CLEAN);
            damp += texel(image, i % SIZE, i / SIZE, DAMP);
        }
        cr_expect_gt(clean, 190 * SIZE * SIZE, "layer %d", layer);
        cr_expect_lt(damp, clean - 10 * SIZE * SIZE, "layer %d", layer);
        plumb_image_destroy(image);
    }
}
