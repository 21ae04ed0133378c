// LDR-FLIP (Andersson et al., "FLIP: A Difference Evaluator for Alternating Images", 2020): how
// plain a difference is to someone who flips between two pictures, from 0 to 1. Thread-safe.
#ifndef PLUMBLINE_FLIP_H
#define PLUMBLINE_FLIP_H

#include "plumbline/image.h"
#include "plumbline/isa.h"

#include <stdint.h>

// Pixels in a degree of view: 3840 of them across 0.7 m, seen from 0.7 m.
#define PLUMB_FLIP_DEFAULT_PPD 67.0206f
#define PLUMB_FLIP_MIN_PPD 10
#define PLUMB_FLIP_MAX_PPD 400

// Zeroed, these are the defaults. Neither `threads` nor `isa` changes a bit of the result.
typedef struct plumb_flip_options {
    float pixels_per_degree;
    const uint8_t *ignored; // a byte for each pixel; where it is not 0, `b` is taken to equal `a`
    float *errors;          // if given, it receives each pixel's error
    int threads;
    plumb_isa isa;
} plumb_flip_options;

typedef struct plumb_flip {
    double mean, max; // over the pixels that are not ignored
} plumb_flip;

// The images must have one size. Integer ones are taken as sRGB, and float ones as linear light,
// clamped from 0 to 1. Alpha is ignored. `options` may be NULL.
plumb_status plumb_flip_images(const plumb_image *a, const plumb_image *b,
                               const plumb_flip_options *options, plumb_flip *out,
                               plumb_error *err);

#endif
