// From clip space to snapped pixels.
#ifndef PLUMB_RASTER_PROJECTION_H
#define PLUMB_RASTER_PROJECTION_H

#include "plumbline/lane_vectors.h"
#include "raster/edges.h"

// Primitives are clipped only this many pixels from the middle of the frame. With the largest
// point added, two corners stay under 2^23 sub-pixels apart, as the edge functions need.
#define PLUMB_GUARD_PIXELS 16000.0f
#define PLUMB_MAX_POINT_SIZE 512.0f

// The guard band's half-size in clip space, for w = 1.
static inline plumb_vec2 plumb_guard_band(plumb_vec2 viewport)
{
    return (plumb_vec2){2 * PLUMB_GUARD_PIXELS / viewport.x, 2 * PLUMB_GUARD_PIXELS / viewport.y};
}

PLUMB_INLINE intw plumb_snapw(floatw normalized, float viewport)
{
    const float half = viewport * 0.5f;
    const floatw offset = clampw(normalized * half, -PLUMB_GUARD_PIXELS, PLUMB_GUARD_PIXELS);
    return to_int_in_rangew(roundw((offset + half) * (float)PLUMB_SUBPIXELS));
}

// The first four words of a plumb_corner, for a position that is inside the guard band or on it.
PLUMB_INLINE void plumb_projectw(vec4w clip, plumb_vec2 viewport, floatw out[4])
{
    const floatw inverse_w = 1.0f / clip.w;
    out[0] = (floatw)plumb_snapw(clip.x * inverse_w, viewport.x);
    out[1] = (floatw)plumb_snapw(clip.y * inverse_w, viewport.y);
    out[2] = saturatew(clip.z * inverse_w);
    out[3] = inverse_w;
}

// Past these bounds 1/w, or its products, would leave the range of a float.
#define PLUMB_LEAST_W 1e-30f
#define PLUMB_GREATEST_W 1e30f

// False for NaN too.
PLUMB_INLINE maskw plumb_is_unclippedw(vec4w clip, plumb_vec2 viewport)
{
    const plumb_vec2 guard = plumb_guard_band(viewport);
    return (absw(clip.x) <= clip.w * guard.x) & (absw(clip.y) <= clip.w * guard.y) &
           (clip.z >= 0.0f) & (clip.z <= clip.w) & (clip.w >= PLUMB_LEAST_W) &
           (clip.w <= PLUMB_GREATEST_W);
}

#endif
