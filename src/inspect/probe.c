// One pixel's history: its fragments, their values, its lights and its colour.
#include "base/float_mode.h"
#include "inspect/history.h"
#include "raster/decals.h"
#include "scene/context.h"
#include "scene/shot.h"

#include <stdlib.h>
#include <string.h>

static const plumb_debug_view no_view;

// `out` gets the first three channels.
static plumb_status render_pixel(const plumb_subject *pixel, const plumb_debug_view *view,
                                 plumb_pixel_format format, void *out, plumb_error *err)
{
    plumb_image *image = NULL;
    PLUMB_TRY(plumb_subject_render(pixel, view, format, &image, err));
    memcpy(out, image->pixels, format == PLUMB_RGBA8 ? 3 : sizeof(plumb_vec3));
    plumb_image_destroy(image);
    return PLUMB_OK;
}

static plumb_status render_lit_by(const plumb_subject *pixel, size_t first, size_t count,
                                  plumb_vec3 *out, plumb_error *err)
{
    const plumb_subject lit = plumb_subject_lit_by(pixel, first, count);
    return render_pixel(&lit, &no_view, PLUMB_RGBA_FLOAT, out, err);
}

// A light's share is what it adds to the pixel with no light, as in its debug view.
static plumb_status share_out(plumb_history *history, const plumb_subject *pixel, plumb_error *err)
{
    const plumb_frame *frame = &pixel->frame;
    plumb_probe *probe = &history->probe;
    plumb_light_share *shares = PLUMB_NEW(&history->arena, plumb_light_share, frame->light_count);
    if (!shares) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(render_lit_by(pixel, 0, 0, &probe->unlit, err));
    for (size_t i = 0; i < frame->light_count; i++) {
        plumb_vec3 lit = probe->unlit;
        if (history->may_light[i] || frame->lights[i].type == PLUMB_LIGHT_DIRECTIONAL) {
            PLUMB_TRY(render_lit_by(pixel, i, 1, &lit, err));
        }
        shares[i] = (plumb_light_share){frame->light_labels[i].name, frame->light_labels[i].index,
                                        plumb_vec3_sub(lit, probe->unlit)};
    }
    probe->lights = shares;
    probe->light_count = frame->light_count;
    return PLUMB_OK;
}

// A decal's opacity is the cover that the pixel has under it alone.
static plumb_status weigh_decals(plumb_history *history, const plumb_subject *pixel,
                                 plumb_error *err)
{
    const size_t count = history->decals.count;
    plumb_decal_share *shares = PLUMB_NEW(&history->arena, plumb_decal_share, count);
    if (!shares) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_debug_view cover;
    PLUMB_TRY(plumb_debug_view_find(&pixel->frame, "decal_cover", &cover, err));
    for (size_t i = 0; i < count; i++) {
        plumb_subject alone = *pixel;
        const plumb_frame_decal *decal = alone.frame.decals = history->decals.items[i];
        alone.frame.decal_count = 1;
        plumb_field *field = NULL;
        PLUMB_TRY(plumb_subject_field(&alone, &cover, false, &field, err));
        shares[i] = (plumb_decal_share){decal->name, decal->index, field->values[0].x};
        free(field);
    }
    history->probe.decals = shares;
    history->probe.decal_count = count;
    return PLUMB_OK;
}

// Later drawings leave out what misses the pixel.
static plumb_status narrow(plumb_history *history, plumb_frame *frame, plumb_error *err)
{
    bool **touches = plumb_instance_flags_create(frame, &history->arena);
    if (!touches) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < history->fragments.count; i++) {
        const plumb_probed_fragment *seen = &history->fragments.items[i];
        if (!seen->is_pass) {
            touches[seen->id.part][seen->id.instance] = true;
        }
    }
    plumb_instance_flags_prune(frame, touches);
    frame->wanted_instances = touches;
    return PLUMB_OK;
}

static plumb_status trace(plumb_history *history, const plumb_subject *pixel,
                          const plumb_shot *shot, const plumb_shot *original, plumb_error *err)
{
    PLUMB_TRY(plumb_history_find_fragments(history, pixel, err));
    plumb_subject narrowed = *pixel;
    PLUMB_TRY(narrow(history, &narrowed.frame, err));
    PLUMB_TRY(plumb_history_read_values(history, &narrowed, shot, original, err));
    PLUMB_TRY(share_out(history, &narrowed, err));
    PLUMB_TRY(weigh_decals(history, &narrowed, err));
    PLUMB_TRY(render_pixel(&narrowed, &no_view, PLUMB_RGBA_FLOAT, &history->probe.linear, err));
    // A view looks at the pixel's centre, and so may show what misses every sample.
    return render_pixel(plumb_shot_has_view(shot) ? pixel : &narrowed, &shot->view, PLUMB_RGBA8,
                        history->probe.color, err);
}

plumb_status plumb_shot_probe(plumb_context *context, const plumb_shot *shot,
                              const plumb_shot *original, int x, int y, plumb_probe **out,
                              plumb_error *err)
{
    *out = NULL;
    plumb_subject pixel;
    PLUMB_TRY(plumb_shot_blame(
        shot, plumb_shot_subject(context, shot, (plumb_region){x, y, 1, 1}, &pixel, err), err));
    plumb_history *history = calloc(1, sizeof *history);
    if (!history) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const fenv_t callers = plumb_float_mode_enter();
    const plumb_status status = trace(history, &pixel, shot, original, err);
    plumb_float_mode_leave(&callers);
    if (status == PLUMB_OK) {
        *out = &history->probe;
    } else {
        plumb_probe_destroy(&history->probe);
    }
    return plumb_shot_blame(shot, status, err);
}

void plumb_probe_destroy(plumb_probe *probe)
{
    plumb_history *history = (plumb_history *)probe;
    if (history) {
        plumb_arena_free(&history->arena);
        free(history);
    }
}
