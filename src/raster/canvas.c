#include "raster/canvas.h"

#include "raster/backdrop_blur.h"
#include "raster/pipeline.h"
#include "raster/view.h"

#include <string.h>

static plumb_status full_frame_quad(const plumb_frame *frame, plumb_mesh **out, plumb_error *err)
{
    static const plumb_vec2 corners[4] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    static const uint32_t indices[6] = {0, 1, 2, 0, 2, 3};
    PLUMB_TRY(plumb_mesh_create(PLUMB_TRIANGLES, 4, 6, PLUMB_MESH_UVS, out, err));
    for (int i = 0; i < 4; i++) {
        (*out)->uvs[i] = corners[i];
        (*out)->positions[i] = (plumb_vec3){corners[i].x * (float)frame->width,
                                            corners[i].y * (float)frame->height, 0};
    }
    memcpy((*out)->indices, indices, sizeof indices);
    return PLUMB_OK;
}

static plumb_status draw_overlay(plumb_renderer *renderer, const plumb_frame *frame,
                                 const plumb_overlay *overlay, const plumb_mesh *quad,
                                 plumb_image *target, plumb_error *err)
{
    const plumb_draw draw = {
        .mesh = quad, .material = overlay->material, .transform = plumb_mat4_identity()};
    plumb_frame flat = *frame;
    flat.samples = 1;
    flat.draws = &draw;
    flat.draw_count = 1;
    plumb_texture *so_far = NULL;
    const plumb_texture_options blurred = {
        .mipmaps =
            frame->materials[overlay->material].prepared.state.reads & PLUMB_READS_SCREEN_MIPMAPS,
        .halve = plumb_backdrop_halve};
    PLUMB_TRY(plumb_texture_create(&(const plumb_image *){target}, 1, &blurred, &so_far, err));
    plumb_pass pass = {
        .kind = PLUMB_PASS_CANVAS, .view = plumb_view_of_frame(&flat), .target = target};
    pass.observer = frame->observer;
    pass.first_part = (int32_t)(frame->draw_count + (size_t)(overlay - frame->overlays));
    pass.view.screen_texture = so_far;
    // Godot's 2D defaults.
    pass.view.canvas_texture = (plumb_sampler){
        .texture = overlay->texture ? overlay->texture : so_far,
        .state = {.mip = PLUMB_MIP_NONE, .wrap = {PLUMB_WRAP_CLAMP, PLUMB_WRAP_CLAMP}},
    };
    const plumb_status status = plumb_pipeline_run(renderer, &flat, pass, err);
    plumb_texture_destroy(so_far);
    return status;
}

plumb_status plumb_canvas_draw_overlays(plumb_renderer *renderer, const plumb_frame *frame,
                                        plumb_image *target, plumb_error *err)
{
    plumb_mesh *quad = NULL;
    plumb_status status = full_frame_quad(frame, &quad, err);
    for (size_t i = 0; status == PLUMB_OK && i < frame->overlay_count; i++) {
        status = draw_overlay(renderer, frame, &frame->overlays[i], quad, target, err);
    }
    plumb_mesh_destroy(quad);
    return status;
}

static plumb_status paint_on(plumb_renderer *renderer, plumb_frame flat, const plumb_mesh *quad,
                             plumb_image *target, plumb_error *err)
{
    const plumb_draw draw = {.mesh = quad, .transform = plumb_mat4_identity()};
    flat.draws = &draw;
    flat.draw_count = 1;
    const plumb_image *texel = &(plumb_image){1, 1, PLUMB_RGBA8, (uint8_t[]){255, 255, 255, 255}};
    plumb_texture *white = NULL;
    PLUMB_TRY(plumb_texture_create(&texel, 1, &(plumb_texture_options){0}, &white, err));
    plumb_pass pass = {.kind = PLUMB_PASS_CANVAS,
                       .keeps_alpha = true,
                       .view = plumb_view_of_frame(&flat),
                       .target = target};
    pass.view.canvas_texture.texture = white;
    const plumb_status status = plumb_pipeline_run(renderer, &flat, pass, err);
    plumb_texture_destroy(white);
    return status;
}

plumb_status plumb_canvas_paint(plumb_renderer *renderer, const plumb_frame *frame,
                                const plumb_material *material, plumb_image *target,
                                plumb_error *err)
{
    plumb_material unblended = *material;
    unblended.prepared.state.blend = PLUMB_BLEND_DISABLED;
    const plumb_frame flat = {.width = target->width,
                              .height = target->height,
                              .samples = 1,
                              .time = frame->time,
                              .camera = frame->camera,
                              .materials = &unblended,
                              .material_count = 1,
                              .latitude = frame->latitude};
    memset(target->pixels, 0, 4 * (size_t)target->width * (size_t)target->height);
    plumb_mesh *quad = NULL;
    PLUMB_TRY(full_frame_quad(&flat, &quad, err));
    const plumb_status status = paint_on(renderer, flat, quad, target, err);
    plumb_mesh_destroy(quad);
    return status;
}
