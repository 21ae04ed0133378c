// The displays' shaders over lanes, with their names and their order of operations.
#include "display/displays.h"
#include "godot/canvas.h"
#include "plumbline/mip_note.h"

// ---- blur.gdshaderinc

// One group's place in the picture, and then its colour there.
typedef struct blurring {
    vec2w uv;
    floatw spread;
    vec3w blurred;
} blurring;

PLUMB_INLINE floatw blur_spread(const plumb_blur_params *p, floatw depth)
{
    return minw(maxw(depth - p->blur_start, 0.0f) * p->blur_growth, p->blur_limit);
}

static void blur_picture(const plumb_batch *batch, plumb_fragment *fragments, blurring *groups)
{
    static const plumb_vec2 taps[] = {{1, -3}, {-1, 3},  {5, 1}, {-3, -5},
                                      {-5, 5}, {-7, -1}, {3, 7}, {7, -7}};
    const plumb_blur_params *p = batch->params;
    const plumb_texture_size size = plumb_texture_get_size(p->picture.texture);
    vec2w strides[PLUMB_BATCH_GROUPS];
    vec4w texels[PLUMB_BATCH_GROUPS];
    for (int i = 0; i < batch->count; i++) {
        const floatw sixteenth = groups[i].spread * 0.0625f;
        strides[i] = (vec2w){sixteenth / (float)size.width, sixteenth / (float)size.height};
        groups[i].blurred = splat3w((plumb_vec3){0});
    }
    for (const plumb_vec2 *tap = taps; tap < taps + PLUMB_COUNT(taps); tap++) {
        for (int i = 0; i < batch->count; i++) {
            texels[i] = flat_pointw(groups[i].uv.x + tap->x * strides[i].x,
                                    groups[i].uv.y + tap->y * strides[i].y);
        }
        plumb_note_mip_levels(batch, fragments, &p->picture, texels);
        PLUMB_KERNEL(plumb_sample_many)(&p->picture, texels, batch->count, texels);
        for (int i = 0; i < batch->count; i++) {
            groups[i].blurred = add3w(groups[i].blurred, xyzw(texels[i]));
        }
    }
    for (int i = 0; i < batch->count; i++) {
        const vec3w blurred = groups[i].blurred = scale3w(groups[i].blurred, 0.125f);
        PLUMB_NOTE(batch, &fragments[i], PLUMB_BLUR_SPREAD, groups[i].spread);
        PLUMB_NOTE(batch, &fragments[i], PLUMB_BLUR_BLURRED, blurred.x, blurred.y, blurred.z);
    }
}

// 1 where neither coordinate is further from 0 than `inner`, and 0 where one is past `outer`.
PLUMB_INLINE floatw soft_frame(vec2w at, float inner, float outer)
{
    return (1.0f - smoothstepw(inner, outer, absw(at.x))) *
           (1.0f - smoothstepw(inner, outer, absw(at.y)));
}

PLUMB_INLINE vec3w raise3w(vec3w v, floatw by)
{
    return add3w(v, (vec3w){by, by, by});
}

// ---- display.gdshader

static plumb_status display_fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_display_params *p = batch->params;
    blurring groups[PLUMB_BATCH_GROUPS];
    for (int i = 0; i < batch->count; i++) {
        groups[i].uv = fragments[i].uv;
        groups[i].spread = blur_spread(&p->blur, -fragments[i].vertex.z);
    }
    blur_picture(batch, fragments, groups);
    for (int i = 0; i < batch->count; i++) {
        plumb_fragment *f = &fragments[i];
        const vec3w shown = {mixw(p->off_color.x, p->on_color.x, groups[i].blurred.x),
                             mixw(p->off_color.y, p->on_color.y, groups[i].blurred.y),
                             mixw(p->off_color.z, p->on_color.z, groups[i].blurred.z)};
        f->surface.albedo = scale3w(shown, p->reflectance);
        f->surface.roughness = splatw(p->roughness);
        f->surface.emission = scale3w(shown, p->glow);
        PLUMB_NOTE(batch, f, PLUMB_DISPLAY_SHOWN, shown.x, shown.y, shown.z);
    }
    return PLUMB_OK;
}

const plumb_shader_kernels PLUMB_KERNEL(plumb_display_kernels) = {.fragment = display_fragment};

// ---- terminal.gdshader

PLUMB_INLINE floatw field_mask(const plumb_terminal_params *p, floatw time, floatw line)
{
    const floatw field = floorw(time * p->field_rate + 0.1f);
    const floatw wave = absw(fractw((line - 0.5f) * 0.5f + fractw(field * 0.5f)) * 2.0f - 1.0f);
    const floatw width = absw(dfdxw(line)) + absw(dfdyw(line));
    return mixw(smoothstepw(0.0f, 1.0f, wave), 0.5f, smoothstepw(0.5f, 1.0f, width));
}

PLUMB_INLINE vec2w bend(const plumb_terminal_params *p, vec2w uv)
{
    const vec2w centered = {uv.x * 2.0f - 1.0f, uv.y * 2.0f - 1.0f};
    const floatw bulge = 1.0f + p->curvature * (centered.x * centered.x + centered.y * centered.y);
    return (vec2w){centered.x * bulge, centered.y * bulge};
}

static plumb_status terminal_fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_terminal_params *p = batch->params;
    const floatw time = splatw(batch->view->time);
    blurring groups[PLUMB_BATCH_GROUPS];
    for (int i = 0; i < batch->count; i++) {
        const vec2w bent = bend(p, fragments[i].uv);
        groups[i].uv = (vec2w){bent.x * 0.5f + 0.5f, bent.y * 0.5f + 0.5f};
        groups[i].spread = blur_spread(&p->blur, -fragments[i].vertex.z);
    }
    blur_picture(batch, fragments, groups);
    for (int i = 0; i < batch->count; i++) {
        plumb_fragment *f = &fragments[i];
        const floatw lines = field_mask(p, time, groups[i].uv.y * p->line_count);
        const floatw age = fractw(groups[i].uv.y - fractw(time * p->retrace_rate));
        const floatw trail = age * age * age;
        const floatw retrace = trail * trail * trail * (1.0f - smoothstepw(0.98f, 1.0f, age));
        const floatw raster = soft_frame(bend(p, f->uv), 0.94f, 1.0f);
        const floatw drive = raster * (1.0f - p->interlace * (1.0f - lines)) * p->glow;
        const vec3w lit =
            raise3w(groups[i].blurred, p->black_level + retrace * p->retrace_strength);
        f->surface.albedo = splat3w((plumb_vec3){0.015f, 0.015f, 0.015f});
        f->surface.roughness = splatw(0.2f);
        f->surface.emission = scale3w(mul3w(splat3w(p->phosphor_color), lit), drive);
        PLUMB_NOTE(batch, f, PLUMB_TERMINAL_LINES, lines);
        PLUMB_NOTE(batch, f, PLUMB_TERMINAL_RETRACE, retrace);
        PLUMB_NOTE(batch, f, PLUMB_TERMINAL_RASTER, raster);
    }
    return PLUMB_OK;
}

const plumb_shader_kernels PLUMB_KERNEL(plumb_terminal_kernels) = {.fragment = terminal_fragment};

// ---- projector.gdshader

// What is the same for every pixel.
typedef struct optics {
    mat4w to_world;
    vec3w forward, right, down;
    floatw focus;
    float aspect;
} optics;

static void set_optics(const plumb_batch *batch, optics *out)
{
    const plumb_projector_params *p = batch->params;
    const plumb_texture_size size = plumb_texture_get_size(p->blur.picture.texture);
    const vec3w axis = sub3w(splat3w(p->target), splat3w(p->lens));
    out->to_world = splat_mat4w(&batch->view->inv_view_matrix);
    out->forward = normalize3w(axis);
    out->right = normalize3w(cross3w(out->forward, splat3w(p->up)));
    out->down = cross3w(out->forward, out->right);
    out->focus = length3w(axis);
    out->aspect = (float)size.width / (float)size.height;
}

// Gives `beam`.
static floatw trace(const plumb_batch *batch, const optics *lens, plumb_fragment *f, blurring *out)
{
    const plumb_projector_params *p = batch->params;
    const vec4w point = {f->vertex.x, f->vertex.y, f->vertex.z, splatw(1.0f)};
    const vec4w normal = {f->normal.x, f->normal.y, f->normal.z, splatw(0.0f)};
    const vec3w ray = sub3w(xyzw(transform4w(&lens->to_world, point)), splat3w(p->lens));
    const floatw along = dot3w(ray, lens->forward), ahead = maxw(along, 0.001f);
    const floatw zoom = p->throw_ratio / ahead;
    const vec2w centered = {dot3w(ray, lens->right) * zoom,
                            dot3w(ray, lens->down) * lens->aspect * zoom};
    const floatw unfocused = p->defocus * absw(1.0f - lens->focus / ahead);
    out->uv = (vec2w){centered.x + 0.5f, centered.y + 0.5f};
    out->spread = maxw(blur_spread(&p->blur, -f->vertex.z), minw(unfocused, p->blur.blur_limit));
    const floatw gate = soft_frame(centered, 0.48f, 0.5f);
    const floatw reach = maxw(length3w(ray), 0.001f);
    const floatw facing =
        maxw(-dot3w(xyzw(transform4w(&lens->to_world, normal)), ray) / reach, 0.0f);
    const floatw closeness = lens->focus / reach;
    const floatw beam = gate * stepw(0.001f, along) * facing * closeness * closeness;
    PLUMB_NOTE(batch, f, PLUMB_PROJECTOR_GATE, gate);
    PLUMB_NOTE(batch, f, PLUMB_PROJECTOR_BEAM, beam);
    return beam;
}

static plumb_status projector_fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_projector_params *p = batch->params;
    optics lens;
    set_optics(batch, &lens);
    blurring groups[PLUMB_BATCH_GROUPS];
    floatw beams[PLUMB_BATCH_GROUPS];
    for (int i = 0; i < batch->count; i++) {
        beams[i] = trace(batch, &lens, &fragments[i], &groups[i]);
    }
    blur_picture(batch, fragments, groups);
    for (int i = 0; i < batch->count; i++) {
        const vec3w slide =
            raise3w(scale3w(groups[i].blurred, 1.0f - p->black_level), splatw(p->black_level));
        fragments[i].surface.albedo =
            scale3w(mul3w(splat3w(p->surface_color), slide), beams[i] * p->energy);
    }
    return PLUMB_OK;
}

const plumb_shader_kernels PLUMB_KERNEL(plumb_projector_kernels) = {.fragment = projector_fragment};

// ---- ghosting.gdshader

PLUMB_INLINE floatw linger(const plumb_ghosting_params *p, floatw level)
{
    return maxw(level * p->persistence - 0.00196f, 0.0f);
}

static plumb_status ghosting_fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_ghosting_params *p = batch->params;
    vec4w now[PLUMB_BATCH_GROUPS], before[PLUMB_BATCH_GROUPS];
    for (int i = 0; i < batch->count; i++) {
        before[i] = flat_pointw(fragments[i].uv.x, fragments[i].uv.y);
    }
    plumb_note_mip_levels(batch, fragments, &batch->view->canvas_texture, before);
    plumb_note_mip_levels(batch, fragments, &p->previous, before);
    PLUMB_KERNEL(plumb_sample_many)(&batch->view->canvas_texture, before, batch->count, now);
    PLUMB_KERNEL(plumb_sample_many)(&p->previous, before, batch->count, before);
    for (int i = 0; i < batch->count; i++) {
        plumb_fragment *f = &fragments[i];
        const vec3w current = xyzw(now[i]);
        const vec3w ghost = {linger(p, before[i].x), linger(p, before[i].y),
                             linger(p, before[i].z)};
        f->surface.albedo =
            (vec3w){maxw(current.x, ghost.x), maxw(current.y, ghost.y), maxw(current.z, ghost.z)};
        f->surface.alpha = splatw(1.0f);
        PLUMB_NOTE(batch, f, PLUMB_GHOSTING_CURRENT, current.x, current.y, current.z);
        PLUMB_NOTE(batch, f, PLUMB_GHOSTING_GHOST, ghost.x, ghost.y, ghost.z);
    }
    return PLUMB_OK;
}

const plumb_shader_kernels PLUMB_KERNEL(plumb_ghosting_kernels) = {.vertex = plumb_canvas_vertex,
                                                                   .fragment = ghosting_fragment};
