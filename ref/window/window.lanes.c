// window.gdshader and clear_window.gdshader over lanes, with their names and order of operations.
#include "window/window.h"
#include "plumbline/stages.h"

#include <math.h>

static bool in_house(const plumb_window_params *p, plumb_vec3 point)
{
    const plumb_vec3 offset = plumb_vec3_sub(point, p->house_position);
    const float yaw = p->house_yaw * 0.01745329f;
    const float cosine = plumb_cos(yaw), sine = plumb_sin(yaw);
    const float across = offset.x * cosine - offset.z * sine;
    const float deep = offset.x * sine + offset.z * cosine;
    return fabsf(across) < 0.5f * p->house_size.x && fabsf(deep) < 0.5f * p->house_size.z &&
           offset.y >= 0.0f && offset.y < p->house_size.y;
}

static plumb_status vertex(const plumb_batch *batch, plumb_vertex *vertices)
{
    const plumb_window_params *p = batch->params;
    const plumb_vec3 camera = plumb_vec4_xyz(batch->view->inv_view_matrix.columns[3]);
    const mat4w model = splat_mat4w(&batch->placement->model_matrix);
    const vec3w to_camera = sub3w(splat3w(camera), xyzw(model.columns[3]));
    const floatw outside = selectw(dot3w(xyzw(model.columns[2]), to_camera) > 0.0f, 1.0f, 0.0f);
    const floatw fade = smoothstepw(p->fade_start, p->fade_end, length3w(to_camera));
    const floatw indoors = splatw(in_house(p, camera) ? 1.0f : 0.0f);
    for (plumb_vertex *v = vertices; v < vertices + batch->count; v++) {
        const vec3w lamp = mul3w(scale3w(splat3w(p->glow_color), p->glow_energy), xyzw(v->color));
        v->varyings[PLUMB_WINDOW_LAMP] = lamp.x;
        v->varyings[PLUMB_WINDOW_LAMP + 1] = lamp.y;
        v->varyings[PLUMB_WINDOW_LAMP + 2] = lamp.z;
        v->varyings[PLUMB_WINDOW_PANE_OUTSIDE] = outside;
        v->varyings[PLUMB_WINDOW_PANE_FADE] = fade;
        v->varyings[PLUMB_WINDOW_CAMERA_INDOORS] = indoors;
    }
    return PLUMB_OK;
}

static vec3w lamp_times(const plumb_fragment *f, floatw share)
{
    const floatw *lamp = f->varyings + PLUMB_WINDOW_LAMP;
    return (vec3w){lamp[0] * share, lamp[1] * share, lamp[2] * share};
}

// All but the emission. Gives the glow.
static floatw shade_pane(const plumb_batch *batch, plumb_fragment *f)
{
    const plumb_window_params *p = batch->params;
    const floatw outside = f->varyings[PLUMB_WINDOW_PANE_OUTSIDE];
    const floatw fade = f->varyings[PLUMB_WINDOW_PANE_FADE];
    const floatw indoors = f->varyings[PLUMB_WINDOW_CAMERA_INDOORS];
    const floatw glow = outside * fade * (1.0f - indoors);
    f->surface.albedo = splat3w(p->glass_color);
    f->surface.roughness = splatw(0.25f);
    PLUMB_NOTE(batch, f, PLUMB_WINDOW_GLOW, glow);
    PLUMB_NOTE(batch, f, PLUMB_WINDOW_OUTSIDE, outside);
    PLUMB_NOTE(batch, f, PLUMB_WINDOW_FADE, fade);
    PLUMB_NOTE(batch, f, PLUMB_WINDOW_INDOORS, indoors);
    return glow;
}

static plumb_status fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    for (plumb_fragment *f = fragments; f < fragments + batch->count; f++) {
        f->surface.emission = lamp_times(f, shade_pane(batch, f));
    }
    return PLUMB_OK;
}

static plumb_status clear_fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_window_params *p = batch->params;
    for (plumb_fragment *f = fragments; f < fragments + batch->count; f++) {
        const floatw outside = f->varyings[PLUMB_WINDOW_PANE_OUTSIDE];
        const floatw glow = shade_pane(batch, f);
        const floatw cover = mixw(p->near_opacity * outside, splatw(1.0f), glow);
        f->surface.alpha = cover;
        f->surface.emission = lamp_times(f, glow / maxw(cover, 0.001f));
        PLUMB_NOTE(batch, f, PLUMB_WINDOW_COVER, cover);
    }
    return PLUMB_OK;
}

const plumb_shader_kernels PLUMB_KERNEL(plumb_window_kernels) = {.vertex = vertex,
                                                                 .fragment = fragment};

const plumb_shader_kernels PLUMB_KERNEL(plumb_clear_window_kernels) = {.vertex = vertex,
                                                                       .fragment = clear_fragment};
