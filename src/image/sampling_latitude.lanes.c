// Sampling as a GPU may: the same filter, given another footprint, place or last bit.
#include "plumbline/lane_latitude.h"

#include "image/sampling_filter.h"
#include "image/sampling_footprint.h"

// Bounds on an ellipse, in texels, so that a texture without mipmaps takes finite time.
#define LONGEST_AXIS 256.0f
#define GREATEST_PRODUCT_OF_AXES 1024.0f

// A level of detail that the shader gives is only rounded, to 1/64 at worst.
#define EXPLICIT_SHARE_OF_BIAS 0.125f

// Near an edge of a cube, a quad's pixels may be measured on one face or each on its own.
#define CUBE_SHARE_OF_BIAS 3.0f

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
    const bool by_taps = most_taps(sampler) > 1 &&
                         latitude->anisotropic_filter != PLUMB_ANISOTROPIC_ELLIPSE &&
                         latitude->x_step_favour == 0;
    const float bias =
        latitude->lod_bias * (texture_is_cube(sampler->texture) ? CUBE_SHARE_OF_BIAS : 1);
    const float longer = bias + (by_taps ? latitude->stretch : 0);
    const float shorter = bias + (by_taps ? latitude->blur : 0);
    if (lookup->mode == PLUMB_LOD_EXPLICIT) {
        lookup->lod += selectw(lookup->lod == floorw(lookup->lod), 0.0f,
                               latitude->lod_bias * EXPLICIT_SHARE_OF_BIAS);
        return;
    }
    const bool by_axes = latitude->by_ellipse ||
                         (by_taps && latitude->anisotropic_filter == PLUMB_ANISOTROPIC_AXIS_TAPS);
    if (longer == 0 && shorter == 0 && !by_axes) {
        return;
    }
    use_gradients(sampler->texture, latitude->by_ellipse, lookup);
    if (by_axes) {
        turn_to_axes(sampler->texture, lookup);
    }
    const maskw x_is_longer = step_squared(sampler->texture, &lookup->at, &lookup->dx) >
                              step_squared(sampler->texture, &lookup->at, &lookup->dy);
    lookup->dx = scale3w(lookup->dx, exp2w(selectw(x_is_longer, longer, shorter)));
    lookup->dy = scale3w(lookup->dy, exp2w(selectw(x_is_longer, shorter, longer)));
}

// Heckbert's elliptical weighted average (1989), with his Gaussian, at the level of the shorter
// step.
static vec4w weigh_ellipse(const plumb_sampler *sampler, const plumb_lookup *lookup)
{
    const plumb_texture_size size = sampler->texture->size;
    const floatw squared = minw(flat_step_squared(sampler->texture, lookup->dx.x, lookup->dx.y),
                                flat_step_squared(sampler->texture, lookup->dy.x, lookup->dy.y));
    const floatw level = to_floatw(choose_by_footprint(sampler, squared).level);
    const floatw width = maxw(floorw((float)size.width * exp2w(-level)), 1.0f);
    const floatw height = maxw(floorw((float)size.height * exp2w(-level)), 1.0f);
    const vec2w dx = {lookup->dx.x * width, lookup->dx.y * height};
    const vec2w dy = {lookup->dy.x * width, lookup->dy.y * height};
    // Inside where a u^2 + b u v + c v^2 < f.
    const floatw a = dx.y * dx.y + dy.y * dy.y + 1.0f, c = dx.x * dx.x + dy.x * dy.x + 1.0f;
    const floatw b = -2.0f * (dx.x * dx.y + dy.x * dy.y), f = a * c - 0.25f * b * b;
    const vec2w center = {lookup->at.x * width - 0.5f, lookup->at.y * height - 0.5f};
    const floatw half_row = minw(sqrtw(f / a), LONGEST_AXIS);
    const floatw half_height =
        minw(minw(sqrtw(a), LONGEST_AXIS), GREATEST_PRODUCT_OF_AXES / half_row);

    plumb_lookup tap = {.mode = PLUMB_LOD_EXPLICIT, .at = lookup->at, .lod = level};
    const floatw top = ceilw(center.y - half_height);
    vec4w mean = {0};
    floatw total = {0};
    for (int row = 0; anyw((float)row <= 2.0f * half_height); row++) {
        const floatw v = top + (float)row - center.y;
        const floatw left = ceilw(center.x - 0.5f * b * v / a - half_row);
        for (int column = 0; anyw((float)column <= 2.0f * half_row); column++) {
            const floatw u = left + (float)column - center.x;
            const floatw radius_squared = (a * u * u + b * u * v + c * v * v) / f;
            const maskw inside = (radius_squared < 1.0f) & ((float)row <= 2.0f * half_height) &
                                 ((float)column <= 2.0f * half_row);
            if (anyw(inside)) {
                const floatw weight = selectw(inside, expw(-2.0f * radius_squared), 0.0f);
                vec4w texel;
                tap.at.x = (center.x + u + 0.5f) / width;
                tap.at.y = (center.y + v + 0.5f) / height;
                PLUMB_KERNEL(plumb_sample)(sampler, &tap, &texel);
                total += weight;
                mean = move_towards(mean, texel, selectw(inside, weight / total, 0.0f));
            }
        }
    }
    return mean;
}

// The level and the number of taps come from the ellipse's axes, but the taps lie along a step.
static vec4w tap_along_step(const plumb_sampler *sampler, const plumb_sampling_latitude *latitude,
                            const plumb_lookup *lookup)
{
    plumb_lookup tap = *lookup;
    turn_to_axes(sampler->texture, &tap);
    const footprint area = measure_lookup(sampler, &tap);
    const vec3w step = select3w(step_squared(sampler->texture, &lookup->at, &lookup->dx) *
                                        latitude->x_step_favour >
                                    step_squared(sampler->texture, &lookup->at, &lookup->dy),
                                lookup->dx, lookup->dy);
    tap.mode = PLUMB_LOD_EXPLICIT;
    tap.lod = 0.5f * log2w(area.squared);
    const floatw length = exp2w(splatw(latitude->stretch));
    vec4w mean = {0};
    for (int i = 0; anyw(area.taps > (float)i); i++) {
        const vec3w at =
            add3w(xyzw(lookup->at), scale3w(step, (((float)i + 0.5f) / area.taps - 0.5f) * length));
        vec4w texel;
        tap.at = (vec4w){at.x, at.y, at.z, lookup->at.w};
        PLUMB_KERNEL(plumb_sample)(sampler, &tap, &texel);
        mean =
            move_towards(mean, texel, selectw(area.taps > (float)i, 1.0f / (float)(i + 1), 0.0f));
    }
    return mean;
}

static void filter_as_vendor(const plumb_sampling_latitude *latitude, plumb_sampler sampler,
                             plumb_lookup *lookup, vec4w *out)
{
    const plumb_anisotropic_filter filter = latitude->anisotropic_filter;
    if (most_taps(&sampler) > 1 && filter != PLUMB_ANISOTROPIC_TAPS) {
        sampler.state.magnify = sampler.state.minify = PLUMB_FILTER_LINEAR;
    }
    const bool has_footprint = most_taps(&sampler) > 1 && texture_is_flat(sampler.texture) &&
                               lookup->mode != PLUMB_LOD_EXPLICIT;
    if (has_footprint && filter == PLUMB_ANISOTROPIC_ELLIPSE) {
        use_gradients(sampler.texture, false, lookup);
        *out = weigh_ellipse(&sampler, lookup);
    } else if (has_footprint && latitude->x_step_favour > 0) {
        use_gradients(sampler.texture, false, lookup);
        *out = tap_along_step(&sampler, latitude, lookup);
    } else {
        PLUMB_KERNEL(plumb_sample)(&sampler, lookup, out);
    }
}

// Direct3D lets a texel decode half a level off. Black and white are exact.
static floatw misdecoded(floatw linear, floatw share)
{
    const floatw moved = srgb_to_linearw(saturatew(linear_to_srgbw(linear) + share * (0.5f / 255)));
    return selectw((linear > 0.0f) & (linear < 1.0f), moved, linear);
}

// Bytes may be mixed in 8-bit fixed point, which only equal texels are sure to survive.
static floatw misfiltered(floatw value, floatw share)
{
    const floatw level = value * 255.0f;
    return selectw(absw(level - roundw(level)) < 0x1p-10f, value,
                   saturatew(value + share * (1.5f / 255)));
}

static void vary_last_bits(const plumb_sampling_latitude *latitude, const plumb_texture *texture,
                           vec4w *texel)
{
    const plumb_vec4 share = latitude->last_bits;
    if (share.x == 0 || !texture->from_bytes) {
        return;
    }
    const maskw opposite = (splat_intw(latitude->opposite_lanes) >> (lane_indexw() & 3) & 1) != 0;
    const floatw side = selectw(opposite, -1.0f, 1.0f);
    floatw (*const vary)(floatw, floatw) = texture->from_srgb ? misdecoded : misfiltered;
    *texel = (vec4w){vary(texel->x, side * share.x), vary(texel->y, side * share.y),
                     vary(texel->z, side * share.z), misfiltered(texel->w, side * share.w)};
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
    filter_as_vendor(latitude->sampling, *sampler, &varied, out);
    vary_last_bits(latitude->sampling, sampler->texture, out);
}
