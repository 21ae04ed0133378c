// Opening the back end, and what lasts from one frame to the next.
#include "gdshader/loader.h"
#include "gpu/gl/state.h"
#include "raster/observer.h"
#include "scene/shot.h"

#include <stdlib.h>
#include <string.h>

static plumb_gl_driver describe_driver(const plumb_gl_context *api)
{
    static const char *const software[] = {"llvmpipe", "softpipe", "SwiftShader",
                                           "Software Rasterizer", "Microsoft Basic Render"};
    plumb_gl_driver driver = {.vendor = (const char *)api->glGetString(GL_VENDOR),
                              .renderer = (const char *)api->glGetString(GL_RENDERER),
                              .version = (const char *)api->glGetString(GL_VERSION)};
    for (size_t i = 0; i < PLUMB_COUNT(software); i++) {
        driver.software |= strstr(driver.renderer, software[i]) != NULL;
    }
    return driver;
}

// Godot's projection negates y, so the first row in memory is the top one. Window coordinates are
// then Vulkan's, and with them the fill rule, the sample positions and the derivatives. What is
// clockwise on the screen is what OpenGL calls counter-clockwise, its default for the front.
static void follow_vulkan(plumb_gl *gl)
{
    const plumb_gl_context *api = &gl->api;
    api->glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    api->glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    api->glHint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, GL_NICEST);
    api->glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    api->glDisable(GL_DITHER);
    api->glCreateVertexArrays(1, &gl->vertex_array);
    api->glBindVertexArray(gl->vertex_array);
    api->glCreateFramebuffers(1, &gl->framebuffer);
    api->glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
}

static plumb_status make_model_table(plumb_gl *gl, plumb_error *err)
{
    plumb_image *image = NULL;
    PLUMB_TRY(gl->model->make_table(&image, err));
    const plumb_status status = plumb_texture_create(
        &(const plumb_image *){image}, 1, &(plumb_texture_options){0}, &gl->model_table, err);
    plumb_image_destroy(image);
    return status;
}

static plumb_status start(plumb_gl *gl, const plumb_lighting_model *model, plumb_error *err)
{
    PLUMB_TRY(plumb_renderer_create(model, PLUMB_ISA_BEST, 1, &gl->renderer, err));
    plumb_renderer_delegate(gl->renderer, (plumb_pass_delegate){plumb_gl_draw_pass, gl});
    gl->model = model->glsl;
    if (!gl->model) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED, "the lighting model \"%s\" has no GLSL",
                          model->name);
    }
    PLUMB_TRY(make_model_table(gl, err));
    PLUMB_TRY(plumb_gl_context_open(&gl->api, err));
    gl->driver = describe_driver(&gl->api);
    follow_vulkan(gl);
    plumb_gl_create_light_buffers(gl);
    return PLUMB_OK;
}

plumb_status plumb_gl_open(const plumb_lighting_model *model, plumb_gl **out, plumb_error *err)
{
    *out = calloc(1, sizeof **out);
    const plumb_status status = *out ? start(*out, model, err) : PLUMB_FAIL_MEMORY(err);
    if (status != PLUMB_OK) {
        plumb_gl_close(*out);
        *out = NULL;
    }
    return status;
}

plumb_gl_driver plumb_gl_get_driver(const plumb_gl *gl)
{
    return gl->driver;
}

static void forget_frame(plumb_gl *gl)
{
    plumb_cache_free(&gl->material_programs);
    plumb_cache_free(&gl->material_textures);
    plumb_gl_delete_all(&gl->buffers, gl->api.glDeleteBuffers);
    plumb_gl_delete_all(&gl->targets, gl->api.glDeleteTextures);
    plumb_gl_delete_all(&gl->earlier_textures, gl->api.glDeleteTextures);
    gl->earlier_textures = gl->textures;
    gl->textures = (plumb_cache){0};
}

static plumb_status check_materials(const plumb_frame *frame, plumb_error *err)
{
    for (size_t i = 0; i < frame->material_count; i++) {
        const plumb_shader *shader = frame->materials[i].shader;
        if (!plumb_gd_layout_of(shader)) {
            return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                              "the shader \"%s\" is C, and OpenGL needs its .gdshader original",
                              shader->name);
        }
    }
    return PLUMB_OK;
}

static plumb_status check_view(const plumb_shot *shot, plumb_error *err)
{
    bool drawable = !shot->view.built_in;
    for (size_t i = 0; plumb_shot_has_view(shot) && i < shot->frame.overlay_count; i++) {
        const plumb_material *material = &shot->frame.materials[shot->frame.overlays[i].material];
        drawable &= plumb_debug_view_watched(&shot->view, material) == PLUMB_NO_VALUE;
    }
    return drawable ? PLUMB_OK
                    : PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                                 "OpenGL draws no view but that of a spatial shader's own value");
}

static plumb_status draw(plumb_gl *gl, const plumb_shot *shot, plumb_image *picture,
                         plumb_error *err)
{
    // Nothing is observed: this only asks the renderer for a pass of values.
    static const plumb_observer of_values = {.unlit = true, .at_centers = true};
    plumb_frame frame = shot->frame;
    frame.observer = plumb_shot_has_view(shot) ? &of_values : NULL;
    gl->view = &shot->view;
    return plumb_renderer_draw(gl->renderer, &frame, picture, err);
}

plumb_status plumb_gl_draw(plumb_gl *gl, const plumb_shot *shot, plumb_image **out,
                           plumb_error *err)
{
    *out = NULL;
    PLUMB_TRY(check_materials(&shot->frame, err));
    PLUMB_TRY(check_view(shot, err));
    PLUMB_TRY(plumb_gl_context_make_current(&gl->api, err));
    forget_frame(gl);
    PLUMB_TRY(plumb_image_create(shot->frame.width, shot->frame.height, PLUMB_RGBA8, out, err));
    const plumb_status status = draw(gl, shot, *out, err);
    if (status != PLUMB_OK) {
        plumb_image_destroy(*out);
        *out = NULL;
    }
    return status;
}

void plumb_gl_close(plumb_gl *gl)
{
    if (!gl) {
        return;
    }
    plumb_cache *caches[] = {&gl->programs,         &gl->samplers,          &gl->textures,
                             &gl->earlier_textures, &gl->material_programs, &gl->material_textures,
                             &gl->buffers,          &gl->targets,           &gl->view_textures};
    for (size_t i = 0; i < PLUMB_COUNT(caches); i++) {
        plumb_cache_free(caches[i]);
    }
    plumb_gl_context_close(&gl->api);
    plumb_texture_destroy(gl->model_table);
    plumb_renderer_destroy(gl->renderer);
    free(gl);
}
