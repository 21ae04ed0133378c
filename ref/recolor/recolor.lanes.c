// recolor.gdshader over lanes, with its names and its order of operations.
#include "recolor/recolor.h"
#include "plumbline/lane_maths.h"
#include "plumbline/mip_note.h"
#include "recolor/oklab.h"

PLUMB_INLINE vec3w by_rows(vec3w v, const plumb_vec3 rows[3])
{
    return (vec3w){dot3w(v, splat3w(rows[0])), dot3w(v, splat3w(rows[1])),
                   dot3w(v, splat3w(rows[2]))};
}

static floatw cube_root(floatw cone)
{
    return poww(maxw(cone, 0.0f), 0.33333334f);
}

static vec3w to_oklab(vec3w color)
{
    const vec3w cones = by_rows(color, plumb_rgb_to_cones);
    const vec3w roots = {cube_root(cones.x), cube_root(cones.y), cube_root(cones.z)};
    return by_rows(roots, plumb_roots_to_lab);
}

PLUMB_INLINE vec3w from_oklab(vec3w lab)
{
    const vec3w roots = by_rows(lab, plumb_lab_to_roots);
    return by_rows(mul3w(mul3w(roots, roots), roots), plumb_cones_to_rgb);
}

static plumb_status vertex(const plumb_batch *batch, plumb_vertex *vertices)
{
    const plumb_recolor_params *p = batch->params;
    vec3w colors[1 + PLUMB_MOST_SECTIONS] = {to_oklab(splat3w(p->kept_color))};
    for (int section = 0; section < PLUMB_MOST_SECTIONS; section++) {
        colors[1 + section] = sub3w(to_oklab(splat3w(p->colors[section])), colors[0]);
    }
    for (plumb_vertex *v = vertices; v < vertices + batch->count; v++) {
        memcpy(v->varyings, colors, sizeof colors);
    }
    return PLUMB_OK;
}

PLUMB_INLINE vec3w levels_of(vec4w texel)
{
    return sub3w(scale3w(xyzw(texel), 255.0f), splat3w((plumb_vec3){128, 128, 128}));
}

PLUMB_INLINE vec3w share_of(const plumb_fragment *f, int section, floatw share)
{
    const floatw *chosen = f->varyings + 3 * (1 + section);
    return scale3w(((vec3w){chosen[0], chosen[1], chosen[2]}), share);
}

static plumb_status fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_recolor_params *p = batch->params;
    const vec3w step = splat3w(plumb_vec3_scale(p->delta_range, 0.007874016f));
    vec4w at[PLUMB_BATCH_GROUPS], texels[PLUMB_RECOLOR_MAP_COUNT][PLUMB_BATCH_GROUPS];
    for (int i = 0; i < batch->count; i++) {
        at[i] = flat_pointw(fragments[i].uv.x, fragments[i].uv.y);
    }
    for (int map = 0; map < PLUMB_RECOLOR_MAP_COUNT; map++) {
        plumb_note_mip_levels(batch, fragments, &p->maps[map], at);
        PLUMB_KERNEL(plumb_sample_many)(&p->maps[map], at, batch->count, texels[map]);
    }
    for (int i = 0; i < batch->count; i++) {
        plumb_fragment *f = &fragments[i];
        const vec4w shares = texels[PLUMB_MAP_SECTIONS][i];
        const vec3w coarse = levels_of(texels[PLUMB_MAP_DELTA][i]);
        const vec3w fine = levels_of(texels[PLUMB_MAP_DELTA_FINE][i]);
        const vec3w offset = mul3w(add3w(coarse, scale3w(fine, 0.003937008f)), step);
        const vec3w kept = {f->varyings[0], f->varyings[1], f->varyings[2]};
        vec3w chosen = add3w(add3w(kept, share_of(f, 0, shares.x)), share_of(f, 1, shares.y));
        chosen = add3w(add3w(chosen, share_of(f, 2, shares.z)), share_of(f, 3, 1.0f - shares.w));
        const vec3w color = from_oklab(add3w(chosen, offset));
        f->surface.albedo = (vec3w){saturatew(color.x), saturatew(color.y), saturatew(color.z)};
        f->surface.roughness = splatw(p->roughness);
        PLUMB_NOTE(batch, f, PLUMB_RECOLOR_SHARES, shares.x, shares.y, shares.z, shares.w);
        PLUMB_NOTE(batch, f, PLUMB_RECOLOR_OFFSET, offset.x, offset.y, offset.z);
        PLUMB_NOTE(batch, f, PLUMB_RECOLOR_CHOSEN, chosen.x, chosen.y, chosen.z);
    }
    return PLUMB_OK;
}

const plumb_shader_kernels PLUMB_KERNEL(plumb_recolor_kernels) = {.vertex = vertex,
                                                                  .fragment = fragment};
