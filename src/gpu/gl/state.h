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
    SHADOWS_BINDING,
    DECALS_BINDING,
};
enum {
    MODEL_TABLE_UNIT,
    RESOLVED_UNIT,
    SKY_IMAGE_UNIT,
    RADIANCE_UNIT,
    SUN_ATLAS_UNIT,
    LAMP_ATLAS_UNIT,
    DECAL_COLORS_UNIT,
    DECAL_DATA_UNIT,
    FIRST_SAMPLER_UNIT,
};

// view.glsl's Light, as std140 lays it out.
typedef struct plumb_gl_light {
    plumb_vec3 position;
    float range;
    plumb_vec3 direction;
    float attenuation;
    plumb_vec3 color;
    float specular;
    float cos_angle, angle_attenuation;
    int32_t type, shadow;
} plumb_gl_light;

// Lets the benchmark specialise each program before it is compiled. The text is that of every
// stage, each ending in a zero byte, and may be replaced by another from malloc.
typedef struct plumb_gl_editor {
    plumb_status (*edit)(void *context, char **text, size_t *size, plumb_error *err); // optional
    void *context;
} plumb_gl_editor;

// Each cache holds the names of OpenGL objects.
struct plumb_gl {
    plumb_gl_context api;
    plumb_gl_driver driver;
    const plumb_model_glsl *model;
    plumb_renderer *renderer; // divides frames into passes, and hands them back
    plumb_texture *model_table;
    GLuint vertex_array, framebuffer, light_buffer, shadow_buffer;
    GLuint decal_buffer, decal_atlases[2];
    int max_lights, max_shadows, max_decals;
    const plumb_debug_view *view; // of the shot in hand
    plumb_gl_editor editor;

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
// One triangle over the whole target, shaded by a file of ours and some of the model's.
plumb_status plumb_gl_use_cover_program(plumb_gl *gl, const plumb_pass *pass, const char *file,
                                        const char *const *model_files, GLuint *out,
                                        plumb_error *err);

// uniforms.c: for the current program.
void plumb_gl_set_int(const plumb_gl *gl, GLuint program, const char *name, int value);
// The size tells the type: a float, a vector or a matrix.
void plumb_gl_set_floats(const plumb_gl *gl, GLuint program, const char *name, const void *floats,
                         size_t size);
#define PLUMB_GL_SET(gl, program, name, value)                                                     \
    plumb_gl_set_floats(gl, program, name, &(value), sizeof(value))
void plumb_gl_set_view(const plumb_gl *gl, GLuint program, const plumb_pass *pass);
void plumb_gl_set_item(const plumb_gl *gl, GLuint program, const plumb_item *item);

// lights.c
void plumb_gl_create_light_buffers(plumb_gl *gl);
plumb_status plumb_gl_bind_lighting(plumb_gl *gl, const plumb_pass *pass, plumb_error *err);

// decals.c
void plumb_gl_create_decal_buffer(plumb_gl *gl, int bytes);
plumb_status plumb_gl_bind_decals(plumb_gl *gl, const struct plumb_decal_list *list,
                                  plumb_error *err);

// shadows.c
plumb_status plumb_gl_draw_shadow_map(plumb_gl *gl, const plumb_pass *pass, plumb_error *err);
plumb_status plumb_gl_bind_atlases(plumb_gl *gl, const plumb_pass *pass, plumb_error *err);

// textures.c
#define PLUMB_GL_BILINEAR                                                                          \
    ((plumb_sampler_state){.mip = PLUMB_MIP_NONE, .wrap = {PLUMB_WRAP_CLAMP, PLUMB_WRAP_CLAMP}})
// Gives 0 unless this frame or the one before has kept a texture under the key.
plumb_status plumb_gl_recall_texture(plumb_gl *gl, const void *key, size_t key_size, GLuint *out,
                                     plumb_error *err);
// Deletes it instead, if the driver has reported an error.
plumb_status plumb_gl_keep_texture(plumb_gl *gl, const void *key, size_t key_size, GLuint name,
                                   plumb_error *err);
plumb_status plumb_gl_bind_name(plumb_gl *gl, int unit, GLuint texture,
                                const plumb_sampler_state *state, plumb_error *err);
// For a texture that lasts as long as the frame.
plumb_status plumb_gl_bind_texture(plumb_gl *gl, int unit, plumb_sampler sampler, plumb_error *err);
plumb_status plumb_gl_bind_samplers(plumb_gl *gl, const plumb_view *view,
                                    const plumb_material *material, plumb_error *err);

// environment.c
void plumb_gl_set_environment(const plumb_gl *gl, GLuint program,
                              const plumb_environment *environment);
plumb_status plumb_gl_bind_radiance(plumb_gl *gl, plumb_radiance *radiance, plumb_error *err);
plumb_status plumb_gl_draw_backdrop(plumb_gl *gl, const plumb_pass *pass, plumb_error *err);

// buffers.c
plumb_status plumb_gl_bind_params(plumb_gl *gl, const plumb_material *material, plumb_error *err);
plumb_status plumb_gl_bind_geometry(plumb_gl *gl, const plumb_draw *draw, plumb_error *err);

// items.c
// The value that it shows, or PLUMB_NO_VALUE.
int plumb_gl_watched(const plumb_gl *gl, const plumb_pass *pass, const plumb_item *item);
// Whether it is drawn as points or lines.
bool plumb_gl_is_widened(const plumb_item *item);
plumb_status plumb_gl_draw_items(plumb_gl *gl, const plumb_pass *pass, plumb_error *err);
void plumb_gl_set_tests(const plumb_gl *gl, const plumb_pass *pass, const plumb_item *item);
// Leaves every test off and every write on.
void plumb_gl_reset_tests(const plumb_gl_context *api);

// passes.c
// A texture that lasts for the frame. This has no padding, so it can serve as a key.
typedef struct plumb_gl_target {
    GLenum format;
    int width, height, samples;
    int use; // keeps apart those that are otherwise alike
} plumb_gl_target;
plumb_status plumb_gl_target_of(plumb_gl *gl, plumb_gl_target spec, GLuint *out, plumb_error *err);
// Either texture may be 0.
void plumb_gl_aim_at(const plumb_gl_context *api, const plumb_pass *pass, GLuint color,
                     GLuint depth);
// Fails if the driver has reported an error since the last check.
plumb_status plumb_gl_check(const plumb_gl_context *api, const char *what, plumb_error *err);
// A plumb_pass_delegate, whose context is a plumb_gl.
plumb_status plumb_gl_draw_pass(void *context, const plumb_pass *pass, plumb_error *err);

#endif
