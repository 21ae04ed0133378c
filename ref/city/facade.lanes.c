// facade.gdshader over lanes, with its names and order of operations.
#include "city/facade.h"
#include "plumbline/lane_latitude.h"
#include "plumbline/stages.h"

static plumb_status vertex(const plumb_batch *batch, plumb_vertex *vertices)
{
    const plumb_vec4 size = batch->placement->instance_custom;
    for (plumb_vertex *v = vertices; v < vertices + batch->count; v++) {
        const floatw along = selectw(absw(v->normal.x) > 0.5f, (v->vertex.z + 0.5f) * size.z,
                                     (v->vertex.x + 0.5f) * size.x);
        const maskw level = absw(v->normal.y) > 0.5f;
        floatw *cell = v->varyings + PLUMB_FACADE_CELL, *wall = v->varyings + PLUMB_FACADE_WALL;
        cell[0] = selectw(level, 0.0625f, (along - 0.1875f) * 0.5f);
        cell[1] = selectw(level, 0.0625f, v->vertex.y * size.y / 3.0f);
        wall[0] = selectw(level, 0.5f, v->color.x);
        wall[1] = selectw(level, 0.47f, v->color.y);
        wall[2] = selectw(level, 0.4f, v->color.z);
        v->varyings[PLUMB_FACADE_LAMPS] = v->color.w;
        v->varyings[PLUMB_FACADE_PHASE] = splatw(size.w);
    }
    return PLUMB_OK;
}

static floatw band(floatw at, float middle, float share, floatw blur)
{
    const floatw edge =
        clampw((0.5f * share - absw(fractw(at) - middle)) / maxw(blur, 0.001f) + 0.5f, 0.0f, 1.0f);
    return mixw(edge, splatw(share), clampw(4.0f * blur - 1.0f, 0.0f, 1.0f));
}

static floatw curtain(floatw column, floatw row, floatw phase)
{
    const floatw number = fractw((column * 37.0f + row * 101.0f + phase) * 0.00390625f) * 256.0f;
    const floatw open = fractw(number * number * 0.0947265625f);
    return open * stepw(splatw(0.4375f), open) + 0.015625f;
}

static floatw width_of(const plumb_batch *batch, floatw x)
{
    return absw(dfdx_withinw(batch->view->latitude, x)) +
           absw(dfdy_withinw(batch->view->latitude, x));
}

static plumb_status fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_facade_params *p = batch->params;
    for (plumb_fragment *f = fragments; f < fragments + batch->count; f++) {
        const floatw *cell = f->varyings + PLUMB_FACADE_CELL;
        const floatw *color = f->varyings + PLUMB_FACADE_WALL;
        const vec3w wall = {color[0], color[1], color[2]};
        const vec2w blur = {width_of(batch, cell[0]), width_of(batch, cell[1])};
        const floatw glass =
            band(cell[0], 0.5f, 0.625f, blur.x) * band(cell[1], 0.5416667f, 0.5f, blur.y);
        const floatw spread = clampw(maxw(blur.x, blur.y) - 1.0f, 0.0f, 1.0f);
        const floatw open =
            curtain(floorw(cell[0]), floorw(cell[1]), f->varyings[PLUMB_FACADE_PHASE]);
        const floatw glow =
            mixw(open, splatw(0.42f), spread) * glass * f->varyings[PLUMB_FACADE_LAMPS];
        f->surface.albedo = mix3w(wall, splat3w(p->glass_color), glass);
        f->surface.roughness = 0.9f - 0.65f * glass;
        f->surface.emission = scale3w(splat3w(p->glow_color), p->glow_energy * glow);
        PLUMB_NOTE(batch, f, PLUMB_FACADE_GLASS, glass);
        PLUMB_NOTE(batch, f, PLUMB_FACADE_GLOW, glow);
    }
    return PLUMB_OK;
}

const plumb_shader_kernels PLUMB_KERNEL(plumb_facade_kernels) = {.vertex = vertex,
                                                                 .fragment = fragment};
