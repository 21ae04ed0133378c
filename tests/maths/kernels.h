#ifndef PLUMB_TESTS_MATHS_KERNELS_H
#define PLUMB_TESTS_MATHS_KERNELS_H

#include "plumbline/isa.h"

#include <stdint.h>
#include <string.h>

// The functions of one argument, as X(name without its w).
// clang-format off
#define UNARY_FUNCTIONS(X)                                                                         \
    X(exp2) X(exp) X(log2) X(log) X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh)     \
    X(tanh) X(asinh) X(acosh) X(atanh) X(srgb_to_linear) X(linear_to_srgb) X(ceil) X(trunc)        \
    X(floor) X(round) X(sqrt) X(abs)
// clang-format on

#define AS_ENUMERATOR(name) FN_##name,
typedef enum function {
    FN_pow,
    FN_atan2,
    FN_min,
    FN_max,
    FN_to_int,
    UNARY_FUNCTIONS(AS_ENUMERATOR) FN_COUNT
} function;

typedef struct maths_kernels {
    // `count` is a multiple of 16. NaNs come out canonical, and FN_to_int gives an int32_t's bits.
    void (*apply)(function fn, const float *a, const float *b, int count, float *out);
} maths_kernels;

// Each of these runs its own assertions.
typedef struct lane_checks {
    void (*masks)(void);
    void (*integers)(void);
    void (*gathers)(void);
    void (*quads)(void);
    void (*matrices)(void);
} lane_checks;

PLUMB_DECLARE_KERNELS(maths_kernels, maths_under_test);
PLUMB_DECLARE_KERNELS(lane_checks, lanes_under_test);

static inline uint32_t bits_of(float x)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline float from_bits(uint32_t bits)
{
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

#endif
