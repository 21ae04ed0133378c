// Interleaved gradient noise (Jimenez 2014).
#ifndef PLUMB_REF_GODOT_NOISE_H
#define PLUMB_REF_GODOT_NOISE_H

#include "plumbline/lane_vectors.h"

// A last bit decides it where it wraps round. `error` is such a one, as a share of the ramp.
PLUMB_INLINE floatw gradient_noise(vec2w fragcoord, float error)
{
    const floatw ramp = (fragcoord.x * 0.06711056f + fragcoord.y * 0.00583715f) * (1 + error);
    return fractw(52.9829189f * fractw(ramp));
}

#endif
