#include "plumbline/stages.h"
#include "raster/stage.h"

static plumb_status vertex(const plumb_batch *batch, plumb_vertex *vertices)
{
    const probe_params *params = batch->params;
    const plumb_vec2 size = batch->view->viewport_size;
    for (plumb_vertex *v = vertices; v < vertices + batch->count; v++) {
        if (params->in_pixels) {
            v->position = (vec4w){v->vertex.x / (size.x / 2) - 1.0f,
                                  v->vertex.y / (size.y / 2) - 1.0f, v->vertex.z, splatw(1.0f)};
        }
        if (params->lift != 0) {
            v->vertex.y += params->lift;
        }
        if (params->vertices_shaded) {
            *params->vertices_shaded += PLUMB_LANES;
        }
        v->point_size = v->uv.x;
        v->varyings[0] = v->color.x;
        v->varyings[1] = splatw(batch->placement->model_matrix.columns[3].x);
        v->varyings[2] = splatw((float)batch->placement->instance_id);
    }
    return PLUMB_OK;
}

static vec3w shown(const plumb_batch *batch, const plumb_fragment *f)
{
    const floatw zero = {0};
    switch (((const probe_params *)batch->params)->shows) {
    case SHOW_UV:
        return (vec3w){f->uv.x, f->uv.y, zero};
    case SHOW_UV_DERIVATIVES:
        return (vec3w){dfdxw(f->uv.x), dfdyw(f->uv.y), zero};
    case SHOW_FLAT_COLOR:
        return (vec3w){f->varyings[0], zero, zero};
    case SHOW_FRAGCOORD:
        return xyzw(f->fragcoord);
    case SHOW_FRONT_FACING:
        return (vec3w){selectw(f->front_facing, 1.0f, 2.0f), zero, zero};
    case SHOW_POINT_COORD:
        return (vec3w){f->point_coord.x, f->point_coord.y, zero};
    case SHOW_ORIGINS:
        return (vec3w){f->varyings[1], splatw(batch->placement->model_matrix.columns[3].x),
                       f->varyings[2]};
    case SHOW_COLOR:
        break;
    }
    return xyzw(f->color);
}

static plumb_status fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const probe_params *params = batch->params;
    for (plumb_fragment *f = fragments; f < fragments + batch->count; f++) {
        f->surface.albedo = shown(batch, f);
        f->surface.alpha = f->color.w;
        f->surface.depth = splatw(params->depth);
        if (batch->prepared->state.writes & PLUMB_WRITES_DISCARD) {
            f->discarded = f->uv.x < params->discard_below_u;
        }
        if (params->shaded) {
            atomic_fetch_add(params->shaded, __builtin_popcount(mask_bitsw(f->covered)));
        }
    }
    return PLUMB_OK;
}

const plumb_shader_kernels PLUMB_KERNEL(probe_kernels) = {.vertex = vertex, .fragment = fragment};
