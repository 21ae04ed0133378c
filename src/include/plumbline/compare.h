// Exact comparison of images. All calls are thread-safe and keep no argument.
#ifndef PLUMBLINE_COMPARE_H
#define PLUMBLINE_COMPARE_H

#include "plumbline/image.h"

#include <stdbool.h>

// Two images are the same exactly when `pixels` is 0, and then all of this is zero.
typedef struct plumb_difference {
    size_t pixels;        // those that differ in any channel, or that only one image has
    double max;           // in 8-bit levels, so that a 16-bit step is 1/257
    int worst_x, worst_y; // the first pixel that differs by `max`
    bool sizes_differ;
} plumb_difference;

// Compares all four channels by value: an 8-bit image equals its own 16-bit copy.
plumb_difference plumb_compare_images(const plumb_image *a, const plumb_image *b);

// Draws where `b` differs from `a`, over a dim grey copy of `a`: red to yellow where it is
// brighter, blue to cyan where it is darker, and magenta where only alpha differs or only one image
// reaches. If few pixels differ, each gets a white box. On PLUMB_OK the caller owns *out.
plumb_status plumb_compare_draw(const plumb_image *a, const plumb_image *b, plumb_image **out,
                                plumb_error *err);

// Writes that drawing as a PNG.
plumb_status plumb_compare_save(const plumb_image *a, const plumb_image *b, const char *path,
                                plumb_error *err);

// Whether every pixel has the same value.
bool plumb_compare_is_blank(const plumb_image *image);

#endif
