// The level of detail: which levels a lookup reads, and in what shares.
#ifndef PLUMB_IMAGE_SAMPLING_DETAIL_H
#define PLUMB_IMAGE_SAMPLING_DETAIL_H

#include "image/sampling_address.h"

// The weights of all texels in a filtered value are whole numbers that add up to this.
enum {
    FULL_WEIGHT = 1 << 14
};

typedef struct level_choice {
    intw level;
    intw next_weight; // of the level after it
    maskw minified;
} level_choice;

// The squared length in texels of a step across a flat texture.
PLUMB_INLINE floatw flat_step_squared(const plumb_texture *texture, floatw du, floatw dv)
{
    const floatw x = du * (texture->levels[0].width_subtexels * (1.0f / SUBTEXELS));
    const floatw y = dv * (texture->levels[0].height_subtexels * (1.0f / SUBTEXELS));
    return x * x + y * y;
}

// The same for any texture, for a step from `at`.
PLUMB_INLINE floatw step_squared(const plumb_texture *texture, const vec4w *at, const vec3w *step)
{
    if (texture_is_cube(texture)) {
        const cube_face face = face_towards(xyzw(*at));
        const vec3w p = along_face(face, xyzw(*at));
        const vec3w d = along_face(face, *step);
        const floatw inverse = 1.0f / p.z;
        return flat_step_squared(texture, 0.5f * inverse * (d.x - p.x * inverse * d.z),
                                 0.5f * inverse * (d.y - p.y * inverse * d.z));
    }
    const floatw flat = flat_step_squared(texture, step->x, step->y);
    if (texture->kind != PLUMB_TEXTURE_3D) {
        return flat;
    }
    const floatw z = step->z * (float)texture->size.layers;
    return flat + z * z;
}

PLUMB_INLINE int last_level(const plumb_sampler *sampler)
{
    return sampler->state.mip == PLUMB_MIP_NONE ? 0 : sampler->texture->size.levels - 1;
}

PLUMB_INLINE level_choice apply_mip_filter(const plumb_sampler *sampler, level_choice choice)
{
    if (sampler->state.mip == PLUMB_MIP_NEAREST) {
        choice.level -= choice.next_weight > FULL_WEIGHT / 2;
        choice.next_weight = (intw){0};
    }
    return choice;
}

PLUMB_INLINE level_choice choose_by_lod(const plumb_sampler *sampler, floatw lod)
{
    const floatw clamped = clampw(lod, 0.0f, (float)last_level(sampler));
    const intw level = to_int_in_rangew(clamped);
    const floatw weight = (clamped - to_floatw(level)) * (float)FULL_WEIGHT + 0.5f;
    return apply_mip_filter(sampler, (level_choice){level, to_int_in_rangew(weight), lod > 0.0f});
}

// For a level of detail of log2(squared) / 2, good to 0.0001. The level comes straight from the
// exponent, so texels can be on their way while the weight is still being worked out.
PLUMB_INLINE level_choice choose_by_footprint(const plumb_sampler *sampler, floatw squared)
{
    const floatw largest = (floatw)splat_intw((127 + 2 * last_level(sampler)) << 23);
    const intw bits = (intw)clampw(squared, 1.0f, largest) - (127 << 23);
    const floatw m = to_floatw(bits & 0x7fffff) * 0x1p-23f;
    const floatw m2 = m * m;
    // 8192 log2(1 + m), and a half to round it.
    const floatw high = (3620.0386f - 1860.5632f * m) + 488.66458f * m2;
    const floatw scaled = (0.5f + 11817.888f * m) + (high * m - 5873.563f) * m2;
    const intw weight = to_int_in_rangew(scaled) + (bits >> 10 & FULL_WEIGHT / 2);
    return apply_mip_filter(sampler, (level_choice){bits >> 24, weight, squared > 1.0f});
}

#endif
