// What lane code needs to follow a plumb_latitude. Wherever one is taken it may be NULL.
#ifndef PLUMBLINE_LANE_LATITUDE_H
#define PLUMBLINE_LANE_LATITUDE_H

#include "plumbline/latitude.h"
#include "plumbline/sampling.h"

// dFdx and dFdy, which a GPU may take once for a whole quad.
PLUMB_INLINE floatw dfdx_withinw(const plumb_latitude *latitude, floatw x)
{
    const floatw fine = dfdxw(x);
    if (!latitude || latitude->derivatives == PLUMB_DERIVATIVES_FINE) {
        return fine;
    }
    return latitude->derivatives == PLUMB_DERIVATIVES_TOP_ROW
               ? dfdx_coarsew(x)
               : shuffle_quadsw(fine, fine, 2, 2, 2, 2);
}

PLUMB_INLINE floatw dfdy_withinw(const plumb_latitude *latitude, floatw x)
{
    return !latitude || latitude->derivatives == PLUMB_DERIVATIVES_FINE ? dfdyw(x)
                                                                        : dfdy_coarsew(x);
}

// In [0, 1), from the bits of `key`.
PLUMB_INLINE floatw random_ofw(floatw key, uint32_t seed)
{
    uintw bits = ((uintw)canonicalw(key + 0.0f) ^ plumb_hash(seed, 0)) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca6bU;
    return to_floatw((intw)(bits >> 8)) * 0x1p-24f;
}

// In place of `hash`, a number in [0, 1) that rounding errors decide. `key` tells lanes apart.
PLUMB_INLINE floatw chaos_withinw(const plumb_latitude *latitude, floatw hash, floatw key)
{
    if (!latitude || latitude->chaos == PLUMB_CHAOS_AS_COMPUTED) {
        return hash;
    }
    if (latitude->chaos != PLUMB_CHAOS_RANDOM) {
        return splatw(latitude->chaos == PLUMB_CHAOS_LEAST ? 0.0f : 1.0f - 0x1p-16f);
    }
    return random_ofw(key, latitude->seed);
}

// If not, plumb_sample_within is only a slower plumb_sample.
PLUMB_INLINE bool varies_sampling(const plumb_latitude *latitude)
{
    return latitude && latitude->sampling;
}

// plumb_sample.
void PLUMB_KERNEL(plumb_sample_within)(const plumb_latitude *latitude, const plumb_sampler *sampler,
                                       const plumb_lookup *lookup, vec4w *out);

// Where that lookup is taken to be.
vec4w PLUMB_KERNEL(plumb_sample_shifted)(const plumb_latitude *latitude,
                                         const plumb_texture *texture, const vec4w *at);

#endif
