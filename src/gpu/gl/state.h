// What the parts of the back end share.
#ifndef PLUMB_GPU_GL_STATE_H
#define PLUMB_GPU_GL_STATE_H

#include "gpu/gl/context.h"
#include "gpu/gl/gl.h"
#include "plumbline/model_glsl.h"
#include "raster/pass.h"
#include "raster/renderer.h"
#include "scene/cache.h"
#include "views/views.h"

#include <stdio.h>

// Uniform blocks and texture units. The GLSL knows them by these names.
enum {
    PARAMS_BINDING,
    LIGHTS_BINDING,
};
enum {
    MODEL_TABLE_UNIT,
    RESOLVED_UNIT,
    FIRST_SAMPLER_UNIT,
};

// Each cache holds the names of OpenGL objects.
struct plumb_gl {
    plumb_gl_context api;
    plumb_gl_driver driver;
    const plumb_model_glsl *model;
    plumb_renderer *renderer; // divides frames into passes, and hands them back
    plumb_texture *model_table;
    GLuint vertex_array, framebuffer, light_buffer;
    int max_lights;
    const plumb_debug_view *view; // of the shot in hand
    bool repeating;               // the shot is the one before, and nobody wants its pixels

    // By their content. Textures last as long as every frame uses them.
    plumb_cache programs, samplers, textures, earlier_textures;
    // By addresses in the frame in hand.
    plumb_cache material_programs, material_textures, buffers, targets;
    // By addresses in the pass in hand.
    plumb_cache view_textures;
};

// names.c
// 0 if there is none.
GLuint plumb_gl_find(const plumb_cache *cache, const void *key, size_t key_size);
plumb_status plumb_gl_keep(plumb_cache *cache, const void *key, size_t key_size, GLuint name,
                           plumb_error *err);
// `destroy` is glDeleteBuffers or the like.
void plumb_gl_delete_all(plumb_cache *cache, void (*destroy)(GLsizei, const GLuint *));

// constants.c: the start of every program's text, and what an item adds to it.
void plumb_gl_write_constants(FILE *out, const plumb_gl *gl);
void plumb_gl_write_item_constants(FILE *out, const plumb_pass *pass, const plumb_item *item,
                                   int watched);

// programs.c: each makes a program current.
plumb_status plumb_gl_use_item_program(plumb_gl *gl, const plumb_pass *pass, const plumb_item *item,
                                       GLuint *out, plumb_error *err);
plumb_status plumb_gl_use_resolve_program(plumb_gl *gl, bool multisampled, GLuint *out,
                                          plumb_error *err);

// uniforms.c: for the current program.
void plumb_gl_set_int(const plumb_gl *gl, GLuint program, const char *name, int value);
void plumb_gl_set_view(const plumb_gl *gl, GLuint program, const plumb_pass *pass);
void plumb_gl_set_item(const plumb_gl *gl, GLuint program, const plumb_item *item);
void plumb_gl_create_light_buffer(plumb_gl *gl);
plumb_status plumb_gl_upload_lights(plumb_gl *gl, const plumb_pass *pass, plumb_error *err);

// textures.c
plumb_status plumb_gl_bind_model_table(plumb_gl *gl, plumb_error *err);
plumb_status plumb_gl_bind_samplers(plumb_gl *gl, const plumb_view *view,
                                    const plumb_material *material, plumb_error *err);

// buffers.c
plumb_status plumb_gl_bind_params(plumb_gl *gl, const plumb_material *material, plumb_error *err);
plumb_status plumb_gl_bind_geometry(plumb_gl *gl, const plumb_draw *draw, plumb_error *err);

// items.c
// The value that it shows, or PLUMB_NO_VALUE.
int plumb_gl_watched(const plumb_gl *gl, const plumb_pass *pass, const plumb_item *item);
// Whether it is drawn as points or lines.
bool plumb_gl_is_widened(const plumb_item *item);
plumb_status plumb_gl_draw_items(plumb_gl *gl, const plumb_pass *pass, plumb_error *err);
// Leaves every test off and every write on.
void plumb_gl_reset_tests(const plumb_gl_context *api);

// passes.c
// Fails if the driver has reported an error since the last check.
plumb_status plumb_gl_check(const plumb_gl_context *api, const char *what, plumb_error *err);
// A plumb_pass_delegate, whose context is a plumb_gl.
plumb_status plumb_gl_draw_pass(void *context, const plumb_pass *pass, plumb_error *err);

#endif
