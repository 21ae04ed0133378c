// How closely two pictures of one scene agree.
#ifndef PLUMB_TESTS_GODOT_AGREEMENT_H
#define PLUMB_TESTS_GODOT_AGREEMENT_H

#include "plumbline/scene.h"

typedef struct agreement {
    double close; // the share of pixels that are within 2 levels on every channel
    double mean;  // absolute error, in levels
    int max;
} agreement;

// Both must be 8-bit images of one size.
agreement measure_agreement(const plumb_image *a, const plumb_image *b);

#endif
