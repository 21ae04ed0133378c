// A frame as a list of passes: the ones that materials read, the picture, and the overlays.
#include "base/float_mode.h"
#include "raster/canvas.h"
#include "raster/decals.h"
#include "raster/frame_limits.h"
#include "raster/observer.h"
#include "raster/pipeline.h"
#include "raster/plan.h"
#include "raster/shadows.h"
#include "raster/view.h"

#include <inttypes.h>

// What one frame makes on its way and must free.
typedef struct leftovers {
    plumb_image *color, *depth;
    plumb_texture *screen_texture, *depth_texture, *normal_roughness_texture;
} leftovers;

static void free_leftovers(leftovers *made)
{
    plumb_image_destroy(made->color);
    plumb_image_destroy(made->depth);
    plumb_texture_destroy(made->screen_texture);
    plumb_texture_destroy(made->depth_texture);
    plumb_texture_destroy(made->normal_roughness_texture);
}

static plumb_status texture_of(const plumb_image *image, bool mipmaps, plumb_texture **out,
                               plumb_error *err)
{
    return plumb_texture_create(&image, 1, &(plumb_texture_options){.mipmaps = mipmaps}, out, err);
}

static uint32_t reads_of_draws(const plumb_frame *frame)
{
    uint32_t reads = 0;
    for (size_t i = 0; i < frame->draw_count; i++) {
        reads |= frame->materials[frame->draws[i].material].prepared.state.reads;
    }
    return reads;
}

static plumb_status capture_normals(plumb_renderer *renderer, const plumb_frame *frame,
                                    plumb_pass opaque, leftovers *made, plumb_error *err)
{
    opaque.depth_target = NULL;
    opaque.kind = PLUMB_PASS_NORMALS;
    PLUMB_TRY(plumb_pipeline_run(renderer, frame, opaque, err));
    opaque.kind = PLUMB_PASS_ROUGHNESS;
    PLUMB_TRY(plumb_pipeline_run(renderer, frame, opaque, err));
    return texture_of(made->color, false, &made->normal_roughness_texture, err);
}

// Draws the opaque part of the frame into the textures that its transparent part reads.
static plumb_status capture_opaque(plumb_renderer *renderer, const plumb_frame *frame,
                                   const plumb_view *view, leftovers *made, plumb_error *err)
{
    const uint32_t reads = reads_of_draws(frame);
    const bool wants_screen = reads & PLUMB_READS_SCREEN_TEXTURE;
    const bool wants_depth = reads & PLUMB_READS_DEPTH_TEXTURE;
    const bool wants_normals = reads & PLUMB_READS_NORMAL_ROUGHNESS_TEXTURE;
    if (!wants_screen && !wants_depth && !wants_normals) {
        return PLUMB_OK;
    }
    PLUMB_TRY(plumb_image_create(frame->width, frame->height, PLUMB_RGBA_FLOAT, &made->color, err));
    if (wants_depth) {
        PLUMB_TRY(
            plumb_image_create(frame->width, frame->height, PLUMB_RGBA_FLOAT, &made->depth, err));
    }
    const plumb_pass opaque = {
        .opaque_only = true, .view = *view, .target = made->color, .depth_target = made->depth};
    if (wants_screen || wants_depth) {
        PLUMB_TRY(plumb_pipeline_run(renderer, frame, opaque, err));
    }
    if (wants_screen) {
        const bool mipmaps = reads & PLUMB_READS_SCREEN_MIPMAPS;
        PLUMB_TRY(texture_of(made->color, mipmaps, &made->screen_texture, err));
    }
    if (wants_depth) {
        PLUMB_TRY(texture_of(made->depth, false, &made->depth_texture, err));
    }
    return wants_normals ? capture_normals(renderer, frame, opaque, made, err) : PLUMB_OK;
}

static bool is_unlit(const plumb_frame *frame)
{
    return frame->observer && frame->observer->unlit;
}

// Overlays work on the finished 8-bit picture.
static bool has_overlays(const plumb_frame *frame, const plumb_image *target)
{
    return frame->overlay_count > 0 && !is_unlit(frame) && target->format == PLUMB_RGBA8;
}

static plumb_status draw_scene(plumb_renderer *renderer, const plumb_frame *frame,
                               plumb_image *target, plumb_error *err)
{
    plumb_pass pass = {.view = plumb_view_of_frame(frame), .target = target};
    leftovers made = {0};
    plumb_status status = capture_opaque(renderer, frame, &pass.view, &made, err);
    if (status == PLUMB_OK) {
        pass.view.screen_texture = made.screen_texture;
        pass.view.depth_texture = made.depth_texture;
        pass.view.normal_roughness_texture = made.normal_roughness_texture;
        pass.kind = is_unlit(frame) ? PLUMB_PASS_VALUES : PLUMB_PASS_COLOR;
        pass.observer = frame->observer;
        if (pass.observer && pass.observer->at_centers) {
            pass.view.samples = 1;
        }
        // An overlay may read any pixel.
        if (!has_overlays(frame, target)) {
            pass.region = frame->region;
            pass.wanted_instances = frame->wanted_instances;
            pass.expected = frame->expected;
        }
        status = plumb_pipeline_run(renderer, frame, pass, err);
    }
    free_leftovers(&made);
    return status;
}

bool plumb_frame_light_may_decide_coverage(const plumb_frame *frame)
{
    bool may = false;
    for (size_t i = 0; !may && i < frame->material_count; i++) {
        const plumb_render_state *state = &frame->materials[i].prepared.state;
        may = (state->reads & PLUMB_READS_SCREEN_TEXTURE) || plumb_light_may_set_alpha(state);
    }
    return may;
}

// An observer that wants no colour may still see what light did to alpha or to the screen.
static bool needs_shadows(const plumb_frame *frame)
{
    return plumb_frame_has_shadows(frame) &&
           (!is_unlit(frame) || plumb_frame_light_may_decide_coverage(frame));
}

static plumb_status draw_with_shadows(plumb_renderer *renderer, plumb_frame frame,
                                      plumb_image *target, plumb_error *err)
{
    PLUMB_TRY(plumb_shadows_begin(renderer, &frame, err));
    PLUMB_TRY(draw_scene(renderer, &frame, target, err));
    return plumb_shadows_end(renderer->shadows, err);
}

static plumb_status draw_picture(plumb_renderer *renderer, const plumb_frame *frame,
                                 plumb_image *target, plumb_error *err)
{
    return needs_shadows(frame) ? draw_with_shadows(renderer, *frame, target, err)
                                : draw_scene(renderer, frame, target, err);
}

static plumb_status draw_with_decals(plumb_renderer *renderer, plumb_frame frame,
                                     plumb_image *target, plumb_error *err)
{
    plumb_decal_list decals;
    plumb_status status = plumb_decal_list_init(&decals, &frame, err);
    if (status == PLUMB_OK) {
        status = plumb_decal_list_paint(&decals, renderer, &frame, err);
    }
    if (status == PLUMB_OK) {
        frame.decals_in_view = decals.count > 0 ? &decals : NULL;
        status = draw_picture(renderer, &frame, target, err);
    }
    plumb_decal_list_release(&decals);
    return status;
}

// Counts what is out of sight too, so that a refusal is quick and no camera changes it.
static plumb_status check_size(const plumb_frame *frame, plumb_error *err)
{
    uint64_t instances = 0;
    uint64_t primitives = 0;
    for (size_t i = 0; i < frame->draw_count; i++) {
        const plumb_draw *draw = &frame->draws[i];
        const plumb_render_state *state = &frame->materials[draw->material].prepared.state;
        const uint64_t copies = plumb_draw_copies(draw);
        instances += copies;
        primitives += copies * (draw->mesh->index_count / plumb_drawn_topology(state, draw->mesh));
        const bool too_many = instances > PLUMB_MAX_FRAME_INSTANCES;
        if (too_many || primitives > PLUMB_MAX_FRAME_PRIMITIVES) {
            return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT,
                              "object \"%s\" takes the frame to %" PRIu64
                              " %s, past the limit of %" PRIu64,
                              draw->name ? draw->name : "", too_many ? instances : primitives,
                              too_many ? "instances" : "triangles, lines and points",
                              too_many ? PLUMB_MAX_FRAME_INSTANCES : PLUMB_MAX_FRAME_PRIMITIVES);
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_renderer_draw(plumb_renderer *renderer, const plumb_frame *frame,
                                 plumb_image *target, plumb_error *err)
{
    PLUMB_TRY(check_size(frame, err));
    const fenv_t callers_mode = plumb_float_mode_enter();
    plumb_status status = frame->decal_count > 0 ? draw_with_decals(renderer, *frame, target, err)
                                                 : draw_picture(renderer, frame, target, err);
    if (status == PLUMB_OK && has_overlays(frame, target)) {
        status = plumb_canvas_draw_overlays(renderer, frame, target, err);
    }
    plumb_float_mode_leave(&callers_mode);
    return status;
}
