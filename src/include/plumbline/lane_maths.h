// GLSL's transcendental functions over lanes, from exactly rounded operations alone, so that they
// give the same bits everywhere. Every input is allowed; outside a function's domain the result is
// NaN. Errors are in units of the last place (ULP) of the true result, and tests/maths checks them.
//
// The polynomials are minimax fits of relative error. Their coefficients define stored pictures.
#ifndef PLUMBLINE_LANE_MATHS_H
#define PLUMBLINE_LANE_MATHS_H

#include "plumbline/lanes.h"
#include "plumbline/maths.h"

#define PLUMB_INFINITY __builtin_inff()
#define PLUMB_NAN __builtin_nanf("")
#define PLUMB_LN2 0.693147180559945309f
#define PLUMB_LOG2E 1.44269504088896341f

// ---- Signs and whole numbers, all exact

// `x`, negated where the sign bit of `sign` is set.
PLUMB_INLINE floatw plumb_flip_sign(floatw x, floatw sign)
{
    return (floatw)((intw)x ^ ((intw)sign & INT32_MIN));
}

PLUMB_INLINE floatw ceilw(floatw x)
{
    return -floorw(-x);
}

PLUMB_INLINE floatw truncw(floatw x)
{
    return plumb_flip_sign(floorw(absw(x)), x);
}

// ---- Exponentials and logarithms

// Adding this rounds a small float to a whole number, which the sum's low bits then hold.
#define PLUMB_ROUNDER 0x1.8p23f

// n + f, for |f| <= 1/2 and a whole |n| <= 250.
typedef struct plumb_exponent {
    floatw shifted_n; // plus PLUMB_ROUNDER
    floatw f;
} plumb_exponent;

PLUMB_INLINE floatw plumb_two_to_the(plumb_exponent exponent)
{
    const floatw f = exponent.f;
    const floatw f2 = f * f;
    const floatw high =
        (0.0555035956f + 0.00961849932f * f) + (0.00133909704f + 0.000153293106f * f) * f2;
    const floatw power = 1.0f + (0.693147182f * f + (0.240226477f + high * f) * f2);
    // Two factors reach denormals and infinity with one rounding.
    const uintw half = (uintw)exponent.shifted_n >> 1;
    const uintw rest = (uintw)exponent.shifted_n - half;
    return power * (floatw)((half + 127) << 23) * (floatw)((rest + 127) << 23);
}

// Within 1.5 ULP, and exact for whole numbers.
PLUMB_INLINE floatw exp2w(floatw x)
{
    x = minw(200.0f, maxw(-200.0f, x));
    const floatw shifted = x + PLUMB_ROUNDER;
    return plumb_two_to_the((plumb_exponent){shifted, x - (shifted - PLUMB_ROUNDER)});
}

// The power of two that e^x is.
PLUMB_INLINE plumb_exponent plumb_exponent_for_e(floatw x)
{
    x = minw(150.0f, maxw(-150.0f, x));
    const floatw shifted = x * PLUMB_LOG2E + PLUMB_ROUNDER;
    const floatw n = shifted - PLUMB_ROUNDER;
    // ln 2 in two parts, the first short enough for its product to be exact.
    const floatw rest = (x - n * 0.693359375f) + n * 2.12194440e-4f;
    return (plumb_exponent){shifted, rest * PLUMB_LOG2E};
}

// Within 2 ULP.
PLUMB_INLINE floatw expw(floatw x)
{
    return plumb_two_to_the(plumb_exponent_for_e(x));
}

// Finite a little further than expw(x) / 2.
PLUMB_INLINE floatw plumb_half_exp(floatw x)
{
    const plumb_exponent exponent = plumb_exponent_for_e(x);
    return plumb_two_to_the((plumb_exponent){exponent.shifted_n - 1.0f, exponent.f});
}

// Within 4 ULP, and exact for powers of two.
PLUMB_INLINE floatw log2w(floatw x)
{
    const maskw denormal = x < 0x1p-126f;
    const uintw normal = (uintw)selectw(denormal, x * 0x1p24f, x);
    // x = m * 2^exponent, with m between sqrt(1/2) and sqrt(2).
    const intw exponent = (intw)(normal - 0x3f3504f3U) >> 23;
    const floatw m = (floatw)(normal - ((uintw)exponent << 23));
    const floatw s = (m - 1.0f) / (m + 1.0f);
    const floatw z = s * s;
    const floatw series =
        2.88539008f + (0.961798251f * z + (0.576756477f + 0.430903465f * z) * (z * z));
    const floatw result = to_floatw(exponent - (denormal & 24)) + s * series;
    const floatw edge = selectw(x == 0.0f, -PLUMB_INFINITY, (floatw)((intw)x | (x < 0.0f)));
    return selectw((x > 0.0f) & (x < PLUMB_INFINITY), result, edge);
}

// Within 4 ULP.
PLUMB_INLINE floatw logw(floatw x)
{
    return log2w(x) * PLUMB_LN2;
}

// The power of two that pow(x, y) is.
PLUMB_INLINE floatw plumb_log2_of_pow(floatw x, floatw y)
{
    const maskw is_one = (x == 1.0f) | ((y == 0.0f) & (x > 0.0f));
    const maskw is_zero = (x == 0.0f) & (y == 0.0f);
    return selectw(is_zero, -PLUMB_INFINITY, (floatw)((intw)(y * log2w(x)) & ~is_one));
}

// exp2(y * log2(x)) as on a GPU, so a negative x gives NaN. Within 2 + 3 |y log2(x)| ULP.
// pow(1, y) and pow(x > 0, 0) are 1, pow(0, y >= 0) is 0, and pow(2, n) is exact.
#define poww(x, y) exp2w(plumb_log2_of_pow(splatw(x), splatw(y)))

// ---- Angles, in radians

typedef struct plumb_split_angle {
    floatw rest; // at most an eighth of a turn
    uintw quarters;
} plumb_split_angle;

// In double precision: shaders hash by taking the sine of large numbers.
PLUMB_INLINE plumb_split_angle plumb_split_into_quarters(floatw x)
{
    typedef double doublew __attribute__((vector_size(8 * PLUMB_LANES)));
    typedef uint64_t double_bitsw __attribute__((vector_size(8 * PLUMB_LANES)));
    const doublew quarters = __builtin_convertvector(x, doublew) * 0.63661977236758134;
    const doublew shifted = quarters + 0x1.8p52;
    const doublew rest = (quarters - (shifted - 0x1.8p52)) * 1.5707963267948966;
    // Past 2^51 the rounding fails, and the clamp keeps results in range.
    return (plumb_split_angle){minw(0.79f, maxw(-0.79f, __builtin_convertvector(rest, floatw))),
                               __builtin_convertvector((double_bitsw)shifted, uintw)};
}

typedef struct plumb_reduced_angle {
    floatw sin, cos; // of the rest
    uintw quarters;
} plumb_reduced_angle;

PLUMB_INLINE plumb_reduced_angle plumb_reduce_angle(plumb_split_angle angle)
{
    const floatw r = angle.rest;
    const floatw z = r * r;
    const floatw sin_series = -0.166666552f + z * (0.00833218917f - 0.000195182918f * z);
    const floatw cos_series = 0.0416666456f + z * (-0.00138873106f + 2.44325656e-05f * z);
    return (plumb_reduced_angle){r + r * z * sin_series, 1.0f + (z * z * cos_series - 0.5f * z),
                                 angle.quarters};
}

PLUMB_INLINE floatw plumb_sin_turned(plumb_reduced_angle angle, uint32_t extra_quarters)
{
    const uintw quarters = angle.quarters + extra_quarters;
    const maskw odd = (intw)(quarters << 31) >> 31;
    return plumb_flip_sign(selectw(odd, angle.cos, angle.sin), (floatw)(quarters << 30));
}

// Both are within 2 ULP plus |x| / 2^50, and in [-1, 1] for every finite x.
PLUMB_INLINE floatw sinw(floatw x)
{
    return plumb_sin_turned(plumb_reduce_angle(plumb_split_into_quarters(x)), 0);
}

PLUMB_INLINE floatw cosw(floatw x)
{
    return plumb_sin_turned(plumb_reduce_angle(plumb_split_into_quarters(x)), 1);
}

// Within 4 ULP for |x| <= 100.
PLUMB_INLINE floatw tanw(floatw x)
{
    const plumb_reduced_angle angle = plumb_reduce_angle(plumb_split_into_quarters(x));
    const maskw odd = (intw)(angle.quarters << 31) >> 31;
    return selectw(odd, -angle.cos, angle.sin) / selectw(odd, angle.sin, angle.cos);
}

// Within 3 ULP. Zeros and infinities give what C's atan2 gives.
PLUMB_INLINE floatw atan2w(floatw y, floatw x)
{
    const floatw across = absw(x);
    const floatw up = absw(y);
    const maskw steep = up > across;
    const floatw ratio = selectw(steep, across, up) / selectw(steep, up, across);
    const floatw t = selectw(up == across, selectw(up == 0.0f, 0.0f, 1.0f), ratio);
    const floatw z = t * t;
    const floatw z2 = z * z;
    const floatw high =
        (-0.075519532f + 0.0432088189f * z) + (-0.0163660813f + 0.00292023714f * z) * z2;
    const floatw middle = (-0.142110229f + 0.106658801f * z) + high * z2;
    floatw angle = t + t * z * (-0.333331525f + (0.199937686f * z + middle * z2));
    angle = selectw(steep, 0.5f * PLUMB_PI - angle, angle);
    angle = selectw((intw)x < 0, PLUMB_PI - angle, angle);
    return plumb_flip_sign(angle, y);
}

// Within 3 ULP.
PLUMB_INLINE floatw atanw(floatw x)
{
    return atan2w(x, splatw(1.0f));
}

// Both are within 4 ULP.
PLUMB_INLINE floatw asinw(floatw x)
{
    return atan2w(x, sqrtw((1.0f - x) * (1.0f + x)));
}

PLUMB_INLINE floatw acosw(floatw x)
{
    return atan2w(sqrtw((1.0f - x) * (1.0f + x)), x);
}

// ---- Hyperbolic functions: within 4 ULP, and their inverses within 6

PLUMB_INLINE floatw sinhw(floatw x)
{
    const floatw size = absw(x);
    const floatw z = x * x;
    const floatw series = 0.166667163f + z * (0.00833027437f + 0.000203728327f * z);
    const floatw half = plumb_half_exp(size);
    return plumb_flip_sign(selectw(size < 1.0f, size + size * z * series, half - 0.25f / half), x);
}

PLUMB_INLINE floatw coshw(floatw x)
{
    const floatw half = plumb_half_exp(absw(x));
    return half + 0.25f / half;
}

PLUMB_INLINE floatw tanhw(floatw x)
{
    const floatw size = absw(x);
    const floatw s = sinhw(size);
    const floatw large = 1.0f - 2.0f / (expw(2.0f * size) + 1.0f);
    return plumb_flip_sign(selectw(size < 0.6f, s / sqrtw(1.0f + s * s), large), x);
}

// log(1 + x), restoring what the sum rounds away.
PLUMB_INLINE floatw plumb_log_one_plus(floatw x)
{
    const floatw sum = 1.0f + x;
    return logw(sum) + selectw(x < 0x1p24f, (x - (sum - 1.0f)) / sum, 0.0f);
}

PLUMB_INLINE floatw asinhw(floatw x)
{
    const floatw size = absw(x);
    const floatw z = x * x;
    const floatw small = plumb_log_one_plus(size + z / (1.0f + sqrtw(1.0f + z)));
    return plumb_flip_sign(selectw(size < 0x1p12f, small, logw(size) + PLUMB_LN2), x);
}

PLUMB_INLINE floatw acoshw(floatw x)
{
    const floatw small = plumb_log_one_plus((x - 1.0f) + sqrtw((x - 1.0f) * (x + 1.0f)));
    return selectw(x < 1.0f, PLUMB_NAN, selectw(x < 0x1p12f, small, logw(x) + PLUMB_LN2));
}

PLUMB_INLINE floatw atanhw(floatw x)
{
    const floatw size = absw(x);
    const floatw result = 0.5f * plumb_log_one_plus(2.0f * size / (1.0f - size));
    return plumb_flip_sign(result, x);
}

// ---- The sRGB curve: within 10 ULP on [0, 1], exact at both ends, and continued beyond them

PLUMB_INLINE floatw srgb_to_linearw(floatw encoded)
{
    const floatw base = (encoded + 0.055f) / 1.055f;
    return selectw(encoded < 0.04045f, encoded / 12.92f, base * base * exp2w(0.4f * log2w(base)));
}

PLUMB_INLINE floatw linear_to_srgbw(floatw linear)
{
    const floatw root = exp2w(log2w(linear) * (1.0f / 2.4f));
    return selectw(linear < 0.0031308f, linear * 12.92f, root + 0.055f * (root - 1.0f));
}

#endif
