// The alpha tests: scissor, hash and the antialiased edge.
#include "godot/steps.h"
#include "plumbline/lane_latitude.h"
#include "plumbline/lane_maths.h"

PLUMB_INLINE vec3w dfdx3w(vec3w v)
{
    return (vec3w){dfdxw(v.x), dfdxw(v.y), dfdxw(v.z)};
}

PLUMB_INLINE vec3w dfdy3w(vec3w v)
{
    return (vec3w){dfdyw(v.x), dfdyw(v.y), dfdyw(v.z)};
}

// The hash and the threshold are those of Wyman and McGuire, Hashed Alpha Testing (2017).
static floatw hash_pair(floatw x, floatw y)
{
    return fractw(1e4f * sinw(17.0f * x + 0.1f * y) * (0.1f + absw(sinw(13.0f * y + x))));
}

static floatw hash_cell(const vec3w *position, floatw octave)
{
    const vec3w scaled = scale3w(*position, exp2w(octave));
    return hash_pair(hash_pair(floorw(scaled.x), floorw(scaled.y)), floorw(scaled.z));
}

// A blend of two uniform numbers is not uniform; its distribution function makes it so again.
static floatw uniform_blend(floatw first, floatw second, floatw share)
{
    const floatw x = mixw(first, second, share);
    const floatw low = minw(share, 1.0f - share);
    const floatw high = 1.0f - low;
    const floatw tails = 2.0f * low * high;
    const floatw below_high = selectw(x < low, x * x / tails, (x - 0.5f * low) / high);
    return selectw(x < high, below_high, 1.0f - (1.0f - x) * (1.0f - x) / tails);
}

// Noise fixed to the object, in cells of about `scale` pixels.
static floatw hashed_threshold(const vec3w *position, floatw scale)
{
    const floatw pixel = maxw(length3w(dfdx3w(*position)), length3w(dfdy3w(*position)));
    const floatw octave = log2w(1.0f / (scale * pixel));
    const floatw threshold = uniform_blend(hash_cell(position, floorw(octave)),
                                           hash_cell(position, ceilw(octave)), fractw(octave));
    return clampw(threshold, 1e-5f, 1.0f);
}

static void apply_hash(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_latitude *latitude = batch->view->latitude;
    plumb_latitude_meet(latitude, PLUMB_MET_PERIODIC | PLUMB_MET_CHAOS);
    const plumb_mat4 view_to_object = plumb_mat4_inverse(&batch->placement->modelview_matrix);
    for (int group = 0; group < batch->count; group++) {
        plumb_fragment *fragment = &fragments[group];
        const vec3w position = transform_pointw(&view_to_object, fragment->vertex);
        const floatw threshold = hashed_threshold(&position, fragment->surface.alpha_hash_scale);
        fragment->discarded |=
            fragment->surface.alpha < maxw(chaos_withinw(latitude, threshold, threshold), 1e-5f);
    }
}

// Sharpens alpha into a ramp one pixel wide, after making up for what mipmaps average away
// (Golus 2017).
static floatw antialiased_alpha(const plumb_surface *surface, bool scissored)
{
    const vec3w texel = {surface->alpha_texture_coordinate.x, surface->alpha_texture_coordinate.y,
                         splatw(0.0f)};
    const vec3w dx = dfdx3w(texel);
    const vec3w dy = dfdy3w(texel);
    const floatw level = maxw(0.5f * log2w(maxw(dot3w(dx, dx), dot3w(dy, dy))), 0.0f);
    const floatw alpha = surface->alpha * (1.0f + level * 0.25f);
    const floatw edge =
        scissored ? saturatew(surface->alpha_scissor_threshold + surface->alpha_antialiasing_edge)
                  : surface->alpha_antialiasing_edge;
    const floatw width = maxw(absw(dfdxw(alpha)) + absw(dfdyw(alpha)), 1e-4f);
    return saturatew((alpha - edge) / width + 0.5f);
}

void PLUMB_KERNEL(plumb_godot_alpha)(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_render_state *state = &batch->prepared->state;
    // shadow_to_opacity has a scissor of its own, after the lights, and no other test.
    const uint32_t tests = state->modes & PLUMB_MODE_SHADOW_TO_OPACITY ? 0 : state->writes;
    const bool scissored = tests & PLUMB_WRITES_ALPHA_SCISSOR;
    const bool hashed = tests & PLUMB_WRITES_ALPHA_HASH;
    if (!scissored && !hashed && !(tests & PLUMB_WRITES_ALPHA_ANTIALIASING)) {
        for (plumb_fragment *f = fragments, *end = f + batch->count; f < end; f++) {
            f->result.w = f->surface.alpha;
        }
        return;
    }
    if (hashed) {
        apply_hash(batch, fragments);
    }
    for (int group = 0; group < batch->count; group++) {
        plumb_fragment *fragment = &fragments[group];
        const plumb_surface *surface = &fragment->surface;
        if (scissored) {
            fragment->discarded |= surface->alpha < surface->alpha_scissor_threshold;
        }
        if (tests & PLUMB_WRITES_ALPHA_ANTIALIASING) {
            fragment->result.w = antialiased_alpha(surface, scissored);
        } else {
            fragment->result.w = splatw(1.0f);
        }
    }
}
