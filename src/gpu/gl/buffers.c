// Meshes, instances and parameters, uploaded once in a frame.
#include "gdshader/glsl/glsl.h"
#include "gdshader/loader.h"
#include "gpu/gl/state.h"

#include <stdlib.h>

// An attribute of spatial_vertex.glsl, and its value where there is no array.
typedef struct attribute {
    const void *array;
    size_t element_size;
    plumb_vec4 absent;
} attribute;

enum {
    FIRST_INSTANCE_LOCATION = 10
};

static plumb_status upload(plumb_gl *gl, const uintptr_t key[2], const void *data, size_t size,
                           GLuint *out, plumb_error *err)
{
    gl->api.glCreateBuffers(1, out);
    gl->api.glNamedBufferData(*out, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return plumb_gl_keep(&gl->buffers, key, 2 * sizeof *key, *out, err);
}

static plumb_status buffer_of(plumb_gl *gl, const void *data, size_t size, GLuint *out,
                              plumb_error *err)
{
    const uintptr_t key[] = {(uintptr_t)data, size};
    *out = plumb_gl_find(&gl->buffers, key, sizeof key);
    return *out ? PLUMB_OK : upload(gl, key, data, size, out, err);
}

plumb_status plumb_gl_bind_params(plumb_gl *gl, const plumb_material *material, plumb_error *err)
{
    const uintptr_t key[] = {(uintptr_t)material->params, (uintptr_t)material->shader};
    GLuint buffer = plumb_gl_find(&gl->buffers, key, sizeof key);
    if (!buffer) {
        size_t size = 0;
        uint32_t *block = plumb_gd_pack_glsl_params(plumb_gd_layout_of(material->shader),
                                                    material->params, &size);
        const plumb_status status =
            block ? upload(gl, key, block, size, &buffer, err) : PLUMB_FAIL_MEMORY(err);
        free(block);
        PLUMB_TRY(status);
    }
    gl->api.glBindBufferBase(GL_UNIFORM_BUFFER, PARAMS_BINDING, buffer);
    return PLUMB_OK;
}

static void use_constant(const plumb_gl_context *api, GLuint location, const void *four_floats)
{
    api->glDisableVertexAttribArray(location);
    api->glVertexAttrib4fv(location, four_floats);
}

static void use_array(const plumb_gl_context *api, GLuint location, size_t element_size)
{
    api->glEnableVertexAttribArray(location);
    api->glVertexAttribFormat(location, (GLint)(element_size / sizeof(float)), GL_FLOAT, GL_FALSE,
                              0);
    api->glVertexBindingDivisor(location, location >= FIRST_INSTANCE_LOCATION);
}

static plumb_status bind_mesh(plumb_gl *gl, const plumb_mesh *mesh, plumb_error *err)
{
    const attribute attributes[FIRST_INSTANCE_LOCATION] = {
        {mesh->positions, sizeof(plumb_vec3), {0, 0, 0, 0}},
        {mesh->normals, sizeof(plumb_vec3), {0, 0, 1, 0}},
        {mesh->tangents, sizeof(plumb_vec4), {0, 0, 0, 1}},
        {mesh->colors, sizeof(plumb_vec4), {1, 1, 1, 1}},
        {mesh->uvs, sizeof(plumb_vec2), {0, 0, 0, 0}},
        {mesh->uv2s, sizeof(plumb_vec2), {0, 0, 0, 0}},
        {mesh->custom[0], sizeof(plumb_vec4), {0, 0, 0, 0}},
        {mesh->custom[1], sizeof(plumb_vec4), {0, 0, 0, 0}},
        {mesh->custom[2], sizeof(plumb_vec4), {0, 0, 0, 0}},
        {mesh->custom[3], sizeof(plumb_vec4), {0, 0, 0, 0}},
    };
    GLuint buffer = 0;
    for (GLuint location = 0; location < PLUMB_COUNT(attributes); location++) {
        const attribute *each = &attributes[location];
        if (!each->array) {
            use_constant(&gl->api, location, &each->absent);
            continue;
        }
        PLUMB_TRY(
            buffer_of(gl, each->array, mesh->vertex_count * each->element_size, &buffer, err));
        use_array(&gl->api, location, each->element_size);
        gl->api.glBindVertexBuffer(location, buffer, 0, (GLsizei)each->element_size);
    }
    PLUMB_TRY(buffer_of(gl, mesh->indices, mesh->index_count * sizeof(uint32_t), &buffer, err));
    gl->api.glVertexArrayElementBuffer(gl->vertex_array, buffer);
    return PLUMB_OK;
}

// An instance is read as so many vec4 attributes.
static plumb_status bind_instances(plumb_gl *gl, const plumb_draw *draw, plumb_error *err)
{
    _Static_assert(sizeof(plumb_instance) == 6 * sizeof(plumb_vec4), "as spatial_vertex.glsl");
    const plumb_instance plain = {.transform = plumb_mat4_identity(), .color = {1, 1, 1, 1}};
    GLuint buffer = 0;
    if (draw->instances) {
        PLUMB_TRY(
            buffer_of(gl, draw->instances, draw->instance_count * sizeof plain, &buffer, err));
    }
    GLuint location = FIRST_INSTANCE_LOCATION;
    for (size_t offset = 0; offset < sizeof plain; offset += sizeof(plumb_vec4), location++) {
        if (draw->instances) {
            use_array(&gl->api, location, sizeof(plumb_vec4));
            gl->api.glBindVertexBuffer(location, buffer, (GLintptr)offset, sizeof plain);
        } else {
            use_constant(&gl->api, location, (const char *)&plain + offset);
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_gl_bind_geometry(plumb_gl *gl, const plumb_draw *draw, plumb_error *err)
{
    PLUMB_TRY(bind_mesh(gl, draw->mesh, err));
    return bind_instances(gl, draw, err);
}
