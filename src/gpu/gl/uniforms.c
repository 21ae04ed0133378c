// The uniforms that view.glsl and spatial.glsl declare.
#include "gpu/gl/state.h"

#include <stdlib.h>

// view.glsl's Light, as std140 lays it out.
typedef struct packed_light {
    _Alignas(16) plumb_vec3 position;
    float range;
    plumb_vec3 direction;
    float attenuation;
    plumb_vec3 color;
    float specular;
    float cos_angle, angle_attenuation;
    int32_t type;
} packed_light;

// What most drivers allow. Those that allow more would only compile for longer.
#define MAX_BLOCK_BYTES 65536

void plumb_gl_set_int(const plumb_gl *gl, GLuint program, const char *name, int value)
{
    gl->api.glUniform1i(gl->api.glGetUniformLocation(program, name), value);
}

void plumb_gl_set_floats(const plumb_gl *gl, GLuint program, const char *name, const void *floats,
                         size_t size)
{
    const plumb_gl_context *api = &gl->api;
    const GLint location = api->glGetUniformLocation(program, name);
    PFNGLUNIFORM1FVPROC vectors[] = {api->glUniform1fv, api->glUniform2fv, api->glUniform3fv,
                                     api->glUniform4fv};
    if (size == sizeof(plumb_mat4)) {
        api->glUniformMatrix4fv(location, 1, GL_FALSE, floats);
    } else if (size == sizeof(plumb_mat3)) {
        api->glUniformMatrix3fv(location, 1, GL_FALSE, floats);
    } else {
        vectors[size / sizeof(float) - 1](location, 1, floats);
    }
}

#define SET(name, value) PLUMB_GL_SET(gl, program, name, value)

void plumb_gl_set_view(const plumb_gl *gl, GLuint program, const plumb_pass *pass)
{
    const plumb_view *view = &pass->view;
    SET("TIME", view->time);
    SET("VIEWPORT_SIZE", view->viewport_size);
    SET("VIEW_MATRIX", view->view_matrix);
    SET("INV_VIEW_MATRIX", view->inv_view_matrix);
    SET("camera_projection", view->projection_matrix);
    SET("INV_PROJECTION_MATRIX", view->inv_projection_matrix);
    plumb_gl_set_environment(gl, program, &view->environment);
    plumb_gl_set_int(gl, program, "sample_count", view->samples);
    plumb_gl_set_int(gl, program, "light_count", pass->lights.count);
}

void plumb_gl_set_item(const plumb_gl *gl, GLuint program, const plumb_item *item)
{
    SET("node_matrix", item->placement.model_matrix);
    SET("node_normal_matrix", item->placement.model_normal_matrix);
    plumb_gl_set_int(gl, program, "mesh_has_tangents", item->draw->mesh->tangents != NULL);
    plumb_gl_set_int(gl, program, "cull", (int)item->cull);
}

void plumb_gl_create_light_buffer(plumb_gl *gl)
{
    GLint bytes = 0;
    gl->api.glGetIntegerv(GL_MAX_UNIFORM_BLOCK_SIZE, &bytes);
    gl->max_lights =
        (bytes < MAX_BLOCK_BYTES ? bytes : MAX_BLOCK_BYTES) / (int)sizeof(packed_light);
    gl->api.glCreateBuffers(1, &gl->light_buffer);
}

static packed_light pack_light(const plumb_light *light)
{
    return (packed_light){
        .position = light->position,
        .range = light->range,
        .direction = light->direction,
        .attenuation = light->attenuation,
        .color = light->color,
        .specular = light->specular,
        .cos_angle = light->cos_angle,
        .angle_attenuation = light->angle_attenuation,
        .type = (int32_t)light->type,
    };
}

plumb_status plumb_gl_upload_lights(plumb_gl *gl, const plumb_pass *pass, plumb_error *err)
{
    if (pass->lights.count > gl->max_lights) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "the shot has %d lights, and this OpenGL driver takes %d",
                          pass->lights.count, gl->max_lights);
    }
    packed_light *lights = calloc((size_t)gl->max_lights, sizeof *lights);
    if (!lights) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (int i = 0; i < pass->lights.count; i++) {
        lights[i] = pack_light(pass->lights.all[i]);
    }
    gl->api.glNamedBufferData(gl->light_buffer, (GLsizeiptr)(gl->max_lights * sizeof *lights),
                              lights, GL_STREAM_DRAW);
    gl->api.glBindBufferBase(GL_UNIFORM_BUFFER, LIGHTS_BINDING, gl->light_buffer);
    free(lights);
    return PLUMB_OK;
}
