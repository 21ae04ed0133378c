// Sampling as a GPU may: the same filter, given another footprint, place or last bit.
#include "plumbline/lane_latitude.h"

#include "image/sampling_footprint.h"

// A level of detail that the shader gives is only rounded, to 1/64 at worst.
#define EXPLICIT_SHARE_OF_BIAS 0.125f

vec4w PLUMB_KERNEL(plumb_sample_shifted)(const plumb_latitude *latitude,
                                         const plumb_texture *texture, const vec4w *at)
{
    if (!varies_sampling(latitude)) {
        return *at;
    }
    plumb_latitude_meet(latitude, PLUMB_MET_TEXTURES);
    const plumb_vec2 shift = latitude->sampling->shift;
    const plumb_texture_size size = texture->size;
    vec3w step = splat3w((plumb_vec3){shift.x / (float)size.width, shift.y / (float)size.height,
                                      texture_is_flat(texture) ? 0 : shift.x / (float)size.layers});
    if (texture_is_cube(texture)) {
        step.z = -step.x;
        step = scale3w(step, 2.0f * absw(face_towards(xyzw(*at)).major));
    }
    return (vec4w){at->x + step.x, at->y + step.y, at->z + step.z, at->w};
}

static void use_gradients(const plumb_texture *texture, bool fine, plumb_lookup *lookup)
{
    if (lookup->mode == PLUMB_LOD_GRADIENTS) {
        lookup->dx = coordinates_in(texture, &lookup->dx);
        lookup->dy = coordinates_in(texture, &lookup->dy);
        return;
    }
    const vec3w p = coordinates_in(texture, &(vec3w){lookup->at.x, lookup->at.y, lookup->at.z});
    const floatw scale = exp2w(lookup->mode == PLUMB_LOD_BIASED ? lookup->lod : (floatw){0});
    const vec3w dx = fine ? (vec3w){dfdxw(p.x), dfdxw(p.y), dfdxw(p.z)}
                          : (vec3w){dfdx_coarsew(p.x), dfdx_coarsew(p.y), dfdx_coarsew(p.z)};
    const vec3w dy = fine ? (vec3w){dfdyw(p.x), dfdyw(p.y), dfdyw(p.z)}
                          : (vec3w){dfdy_coarsew(p.x), dfdy_coarsew(p.y), dfdy_coarsew(p.z)};
    lookup->dx = scale3w(dx, scale);
    lookup->dy = scale3w(dy, scale);
    lookup->mode = PLUMB_LOD_GRADIENTS;
}

// Two other steps that span the same ellipse, at right angles in the texture.
static void turn_to_axes(const plumb_texture *texture, plumb_lookup *lookup)
{
    const vec3w dx = lookup->dx, dy = lookup->dy;
    const vec3w diagonal = add3w(dx, dy);
    const floatw x_squared = step_squared(texture, &lookup->at, &dx);
    const floatw y_squared = step_squared(texture, &lookup->at, &dy);
    const floatw twice_dot = step_squared(texture, &lookup->at, &diagonal) - x_squared - y_squared;
    const floatw angle = 0.5f * atan2w(twice_dot, x_squared - y_squared);
    const floatw cosine = cosw(angle), sine = sinw(angle);
    lookup->dx = add3w(scale3w(dx, cosine), scale3w(dy, sine));
    lookup->dy = sub3w(scale3w(dy, cosine), scale3w(dx, sine));
}

static void vary_footprint(const plumb_sampling_latitude *latitude, const plumb_sampler *sampler,
                           plumb_lookup *lookup)
{
    const bool anisotropic = most_taps(sampler) > 1;
    const float longer = latitude->lod_bias + (anisotropic ? latitude->stretch : 0);
    const float shorter = latitude->lod_bias + (anisotropic ? latitude->blur : 0);
    if (lookup->mode == PLUMB_LOD_EXPLICIT) {
        lookup->lod += selectw(lookup->lod == floorw(lookup->lod), 0.0f,
                               latitude->lod_bias * EXPLICIT_SHARE_OF_BIAS);
        return;
    }
    if (longer == 0 && shorter == 0 && !latitude->by_ellipse) {
        return;
    }
    use_gradients(sampler->texture, latitude->by_ellipse, lookup);
    if (latitude->by_ellipse) {
        turn_to_axes(sampler->texture, lookup);
    }
    const maskw x_is_longer = step_squared(sampler->texture, &lookup->at, &lookup->dx) >
                              step_squared(sampler->texture, &lookup->at, &lookup->dy);
    lookup->dx = scale3w(lookup->dx, exp2w(selectw(x_is_longer, longer, shorter)));
    lookup->dy = scale3w(lookup->dy, exp2w(selectw(x_is_longer, shorter, longer)));
}

// Direct3D lets a texel decode half a level off. Black and white are exact.
static floatw misdecoded(floatw linear, float share)
{
    const floatw moved = srgb_to_linearw(saturatew(linear_to_srgbw(linear) + share * (0.5f / 255)));
    return selectw((linear > 0.0f) & (linear < 1.0f), moved, linear);
}

// Bytes may be mixed in 8-bit fixed point, which only equal texels are sure to survive.
static floatw misfiltered(floatw value, float share)
{
    const floatw level = value * 255.0f;
    return selectw(absw(level - roundw(level)) < 0x1p-10f, value,
                   saturatew(value + share * (1.5f / 255)));
}

static void vary_last_bits(plumb_vec4 share, const plumb_texture *texture, vec4w *texel)
{
    if (share.x == 0 || !texture->from_bytes) {
        return;
    }
    floatw (*const vary)(floatw, float) = texture->from_srgb ? misdecoded : misfiltered;
    *texel = (vec4w){vary(texel->x, share.x), vary(texel->y, share.y), vary(texel->z, share.z),
                     misfiltered(texel->w, share.w)};
}

void PLUMB_KERNEL(plumb_sample_within)(const plumb_latitude *latitude, const plumb_sampler *sampler,
                                       const plumb_lookup *lookup, vec4w *out)
{
    const plumb_texture_size size = sampler->texture->size;
    if (!varies_sampling(latitude) || size.width * size.height * (int64_t)size.layers == 1) {
        PLUMB_KERNEL(plumb_sample)(sampler, lookup, out);
        return;
    }
    plumb_latitude_meet(latitude, most_taps(sampler) > 1 ? PLUMB_MET_ANISOTROPY : 0);
    plumb_lookup varied = *lookup;
    vary_footprint(latitude->sampling, sampler, &varied);
    varied.at = PLUMB_KERNEL(plumb_sample_shifted)(latitude, sampler->texture, &lookup->at);
    PLUMB_KERNEL(plumb_sample)(sampler, &varied, out);
    vary_last_bits(latitude->sampling->last_bits, sampler->texture, out);
}
