// Comparison with tolerances and masks.
#ifndef PLUMB_COMPARE_LEVELS_H
#define PLUMB_COMPARE_LEVELS_H

#include "plumbline/compare.h"

#include <stdint.h>

// Neither applies to images of two sizes.
typedef struct plumb_leniency {
    double tolerance;       // in 8-bit levels
    const uint8_t *ignored; // a byte for each pixel, or NULL
} plumb_leniency;

typedef struct plumb_tally {
    plumb_difference difference; // `pixels` are those beyond the tolerance; `max` is of all
    size_t tolerated;
    size_t in_alpha; // those whose alpha is beyond it
} plumb_tally;

plumb_tally plumb_compare_leniently(const plumb_image *a, const plumb_image *b,
                                    const plumb_leniency *leniency);

// As plumb_compare_draw, marking only the pixels that count.
plumb_status plumb_compare_draw_leniently(const plumb_image *a, const plumb_image *b,
                                          const plumb_leniency *leniency, plumb_image **out,
                                          plumb_error *err);

// Sets a byte for each pixel of two images of one size: whether it differs.
void plumb_compare_mark(const plumb_image *a, const plumb_image *b, uint8_t *changed);

// Sets a byte for each pixel: whether it is opaque and bright. Gives how many are.
size_t plumb_compare_read_mask(const plumb_image *mask, uint8_t *ignored);

#endif
