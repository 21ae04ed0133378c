#include "plumbline/maths.h"

#include "plumbline/lane_maths.h"

static float first_lane(floatw x)
{
    return canonicalw(x)[0];
}

float plumb_sin(float x)
{
    return first_lane(sinw(splatw(x)));
}

float plumb_cos(float x)
{
    return first_lane(cosw(splatw(x)));
}

float plumb_tan(float x)
{
    return first_lane(tanw(splatw(x)));
}

float plumb_acos(float x)
{
    return first_lane(acosw(splatw(x)));
}

float plumb_exp2(float x)
{
    return first_lane(exp2w(splatw(x)));
}

float plumb_log2(float x)
{
    return first_lane(log2w(splatw(x)));
}

float plumb_srgb_to_linear(float encoded)
{
    return first_lane(srgb_to_linearw(splatw(encoded)));
}

float plumb_linear_to_srgb(float linear)
{
    return first_lane(linear_to_srgbw(splatw(linear)));
}

float plumb_atan2(float y, float x)
{
    return first_lane(atan2w(splatw(y), splatw(x)));
}

float plumb_pow(float x, float y)
{
    return first_lane(poww(x, y));
}

// A bijection in which each input bit flips about half of the output bits. The multipliers are the
// fractions of the golden ratio, sqrt(3) and sqrt(5), made odd.
static uint32_t scramble(uint32_t x)
{
    x = (x ^ (x >> 16)) * 0x9e3779b9U;
    x = (x ^ (x >> 15)) * 0xbb67ae85U;
    x = (x ^ (x >> 14)) * 0x3c6ef373U;
    return x ^ (x >> 16);
}

uint32_t plumb_hash(uint32_t seed, uint32_t index)
{
    // The seed enters twice, so that no seed's sequence is a shifted copy of another's.
    const uint32_t key = scramble(seed + 0x6a09e667U);
    return scramble(scramble(index + key) ^ seed);
}

float plumb_random(uint32_t seed, uint32_t index)
{
    return (float)(plumb_hash(seed, index) >> 8) * 0x1p-24f;
}
