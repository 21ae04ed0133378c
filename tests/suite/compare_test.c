#include "plumbline/compare.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#define IMAGE8(width, height, pixels) (&(plumb_image){width, height, PLUMB_RGBA8, pixels})
#define IMAGE16(width, height, pixels) (&(plumb_image){width, height, PLUMB_RGBA16, pixels})
#define IMAGE_FLOAT(width, height, pixels) (&(plumb_image){width, height, PLUMB_RGBA_FLOAT, pixels})

Test(compare, one_level_in_any_byte_is_found)
{
    uint8_t a[5 * 3 * 4], b[sizeof a];
    memset(a, 100, sizeof a);
    for (int i = 0; i < (int)sizeof a; i++) {
        memcpy(b, a, sizeof a);
        cr_assert(plumb_compare_images(IMAGE8(5, 3, a), IMAGE8(5, 3, b)).pixels == 0);
        b[i] = i % 3 ? 101 : 99;
        const plumb_difference found = plumb_compare_images(IMAGE8(5, 3, a), IMAGE8(5, 3, b));
        cr_assert(found.pixels == 1 && found.max == 1.0, "byte %d", i);
        cr_assert(found.worst_x == i / 4 % 5 && found.worst_y == i / 20, "byte %d", i);
    }
}

Test(compare, seeded_changes_are_counted_alike_at_both_depths)
{
    enum {
        WIDTH = 13,
        HEIGHT = 7,
        BYTES = WIDTH * HEIGHT * 4
    };
    uint32_t state = 1;
    for (int round = 0; round < 100; round++) {
        uint8_t a[BYTES], b[BYTES];
        uint16_t deep[BYTES];
        size_t changed = 0;
        int greatest = 0;
        for (int i = 0; i < BYTES; i++) {
            state = state * 1664525U + 1013904223U;
            const int step = i % 4 == round % 4 && state >> 28 == 0 ? (int)(state >> 8 & 127) : 0;
            a[i] = state >> 16 & 127;
            b[i] = (uint8_t)(a[i] + step);
            deep[i] = (uint16_t)(b[i] * 257);
            changed += step > 0;
            greatest = step > greatest ? step : greatest;
        }
        const plumb_image *before = IMAGE8(WIDTH, HEIGHT, a);
        const plumb_difference plain = plumb_compare_images(before, IMAGE8(WIDTH, HEIGHT, b));
        const plumb_difference mixed = plumb_compare_images(IMAGE16(WIDTH, HEIGHT, deep), before);
        cr_assert(plain.pixels == changed && plain.max == greatest);
        cr_assert(mixed.pixels == changed && mixed.max == greatest);
    }
}

Test(compare, the_lowest_of_sixteen_bits_counts)
{
    uint8_t shallow[] = {1, 2, 3, 255};
    uint16_t exact[] = {257, 514, 771, 65535}, off[] = {257, 514, 771, 65534};
    cr_expect(plumb_compare_images(IMAGE8(1, 1, shallow), IMAGE16(1, 1, exact)).pixels == 0);
    cr_expect(plumb_compare_images(IMAGE8(1, 1, shallow), IMAGE16(1, 1, off)).pixels == 1);
    cr_expect_float_eq(plumb_compare_images(IMAGE16(1, 1, exact), IMAGE16(1, 1, off)).max,
                       1.0 / 257, 1e-12);
}

Test(compare, colour_under_zero_alpha_counts)
{
    uint8_t a[] = {0, 0, 0, 0}, b[] = {9, 0, 0, 0};
    cr_expect(plumb_compare_images(IMAGE8(1, 1, a), IMAGE8(1, 1, b)).max == 9.0);
}

Test(compare, a_float_that_is_not_finite_differs_from_a_number)
{
    float a[] = {NAN, 0, 0, 1, INFINITY, 0, 0, 1, NAN, 0, 0, 1};
    float b[] = {0.5f, 0, 0, 1, 1, 0, 0, 1, NAN, 0, 0, 1};
    const plumb_difference found = plumb_compare_images(IMAGE_FLOAT(3, 1, a), IMAGE_FLOAT(3, 1, b));
    cr_expect(found.pixels == 2 && found.max == 255.0);
}

Test(compare, the_same_bytes_in_another_shape_differ)
{
    uint8_t zeros[6 * 4] = {0};
    const plumb_difference found = plumb_compare_images(IMAGE8(3, 2, zeros), IMAGE8(2, 3, zeros));
    cr_expect(found.sizes_differ && found.pixels == 4 && found.max == 255.0);
}

Test(compare, the_drawing_tells_brighter_from_darker_from_alpha)
{
    uint8_t a[][4] = {{0, 0, 0, 255}, {9, 9, 9, 255}, {9, 9, 9, 255}, {9, 9, 9, 255}};
    uint8_t b[][4] = {{0, 0, 0, 255}, {9, 10, 9, 255}, {8, 9, 9, 255}, {9, 9, 9, 254}, {0}};
    const uint8_t expected[][4] = {{0, 0, 0, 255},
                                   {255, 32, 0, 255},
                                   {0, 32, 255, 255},
                                   {255, 0, 255, 255},
                                   {255, 0, 255, 255}};
    plumb_image *drawing = NULL;
    cr_assert(plumb_compare_draw(IMAGE8(4, 1, a), IMAGE8(5, 1, b), &drawing, NULL) == PLUMB_OK);
    cr_assert(drawing->width == 5 && drawing->height == 1);
    cr_expect_arr_eq(drawing->pixels, expected, sizeof expected);
    plumb_image_destroy(drawing);
}

Test(compare, a_lone_pixel_gets_a_box)
{
    uint8_t a[20][20][4] = {0}, b[20][20][4] = {0};
    b[18][2][0] = 1;
    plumb_image *drawing = NULL;
    cr_assert(plumb_compare_draw(IMAGE8(20, 20, a), IMAGE8(20, 20, b), &drawing, NULL) == PLUMB_OK);
    const uint8_t *pixel = drawing->pixels;
    for (int y = 0; y < 20; y++) {
        for (int x = 0; x < 20; x++, pixel += 4) {
            const bool on_box = (x == 10 && y >= 10) || (y == 10 && x <= 10);
            cr_assert(pixel[2] == (on_box ? 255 : 0), "(%d, %d)", x, y);
        }
    }
    plumb_image_destroy(drawing);
}

Test(compare, one_odd_pixel_is_not_blank)
{
    uint8_t pixels[][4] = {{1, 2, 3, 4}, {1, 2, 3, 4}, {1, 2, 3, 5}};
    cr_expect(plumb_compare_is_blank(IMAGE8(1, 1, pixels)));
    cr_expect(plumb_compare_is_blank(IMAGE8(2, 1, pixels)));
    cr_expect(!plumb_compare_is_blank(IMAGE8(1, 3, pixels)));
}
