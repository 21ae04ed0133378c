// How much of a texture a pixel covers.
#ifndef PLUMB_IMAGE_SAMPLING_FOOTPRINT_H
#define PLUMB_IMAGE_SAMPLING_FOOTPRINT_H

#include "image/sampling_detail.h"
#include "plumbline/sampling.h"

enum {
    MAX_ANISOTROPY = 16
};

typedef struct footprint {
    floatw squared; // the squared width in texels that one tap covers
    floatw taps;
    vec3w long_axis;
} footprint;

PLUMB_INLINE int most_taps(const plumb_sampler *sampler)
{
    return sampler->state.anisotropy < MAX_ANISOTROPY ? sampler->state.anisotropy : MAX_ANISOTROPY;
}

// Vulkan's scale factor and anisotropy operations.
PLUMB_INLINE footprint measure_footprint(const plumb_sampler *sampler, const vec4w *at,
                                         const vec3w *dx, const vec3w *dy)
{
    const floatw x_squared = step_squared(sampler->texture, at, dx);
    const floatw y_squared = step_squared(sampler->texture, at, dy);
    const floatw longer = maxw(x_squared, y_squared);
    const int most = most_taps(sampler);
    if (most <= 1) {
        return (footprint){longer, splatw(1.0f), *dx};
    }
    const floatw ratio = clampw(longer / minw(x_squared, y_squared), 1.0f, (float)(most * most));
    return (footprint){longer / ratio, ceilw(sqrtw(ratio)),
                       select3w(x_squared > y_squared, *dx, *dy)};
}

PLUMB_INLINE vec3w coordinates_in(const plumb_texture *texture, const vec3w *v)
{
    return (vec3w){v->x, v->y, texture_is_flat(texture) ? (floatw){0} : v->z};
}

PLUMB_INLINE footprint measure_quads(const plumb_sampler *sampler, const vec4w *at)
{
    const vec3w p = coordinates_in(sampler->texture, &(vec3w){at->x, at->y, at->z});
    const vec3w dx = {dfdx_coarsew(p.x), dfdx_coarsew(p.y), dfdx_coarsew(p.z)};
    const vec3w dy = {dfdy_coarsew(p.x), dfdy_coarsew(p.y), dfdy_coarsew(p.z)};
    return measure_footprint(sampler, at, &dx, &dy);
}

PLUMB_INLINE footprint measure_lookup(const plumb_sampler *sampler, const plumb_lookup *lookup)
{
    if (lookup->mode == PLUMB_LOD_GRADIENTS) {
        const vec3w dx = coordinates_in(sampler->texture, &lookup->dx);
        const vec3w dy = coordinates_in(sampler->texture, &lookup->dy);
        return measure_footprint(sampler, &lookup->at, &dx, &dy);
    }
    footprint area = measure_quads(sampler, &lookup->at);
    if (lookup->mode == PLUMB_LOD_BIASED) {
        area.squared *= exp2w(2.0f * lookup->lod);
    }
    return area;
}

#endif
