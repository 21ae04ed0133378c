// The uniforms that view.glsl and spatial.glsl declare.
#include "gpu/gl/state.h"
#include "raster/decals.h"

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
    SET("MAIN_CAM_INV_VIEW_MATRIX", view->main_cam_inv_view_matrix);
    SET("camera_projection", view->projection_matrix);
    SET("INV_PROJECTION_MATRIX", view->inv_projection_matrix);
    plumb_gl_set_environment(gl, program, &view->environment);
    plumb_gl_set_int(gl, program, "pancaked", view->pancaked);
    plumb_gl_set_int(gl, program, "sample_count", view->samples);
    plumb_gl_set_int(gl, program, "light_count", pass->lights.count);
    plumb_gl_set_int(gl, program, "decal_count", pass->decals ? pass->decals->count : 0);
}

void plumb_gl_set_item(const plumb_gl *gl, GLuint program, const plumb_item *item)
{
    SET("node_matrix", item->placement.model_matrix);
    SET("node_normal_matrix", item->placement.model_normal_matrix);
    plumb_gl_set_int(gl, program, "mesh_has_tangents", item->draw->mesh->tangents != NULL);
    plumb_gl_set_int(gl, program, "cull", (int)item->cull);
    plumb_gl_set_int(gl, program, "node_layers", (int)item->draw->layers);
}
