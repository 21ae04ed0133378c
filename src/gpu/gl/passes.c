// One pass: drawn into targets of Godot's formats, resolved, and read back into the pass's images.
#include "gpu/gl/state.h"

// How the samples of a texture become an image.
typedef struct resolving {
    GLuint from;
    plumb_image *to;
    int samples_taken;
    bool tonemapped, opaque;
} resolving;

plumb_status plumb_gl_check(const plumb_gl_context *api, const char *what, plumb_error *err)
{
    const GLenum error = api->glGetError();
    if (error == GL_NO_ERROR) {
        return PLUMB_OK;
    }
    return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED, "the OpenGL driver %s %s (error 0x%x)",
                      error == GL_OUT_OF_MEMORY ? "has no memory for" : "refuses", what, error);
}

plumb_status plumb_gl_target_of(plumb_gl *gl, plumb_gl_target spec, GLuint *out, plumb_error *err)
{
    const plumb_gl_context *api = &gl->api;
    *out = plumb_gl_find(&gl->targets, &spec, sizeof spec);
    if (*out) {
        return PLUMB_OK;
    }
    api->glCreateTextures(spec.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, 1, out);
    if (spec.samples > 1) {
        api->glTextureStorage2DMultisample(*out, spec.samples, spec.format, spec.width, spec.height,
                                           GL_TRUE);
    } else {
        api->glTextureStorage2D(*out, 1, spec.format, spec.width, spec.height);
    }
    PLUMB_TRY(plumb_gl_keep(&gl->targets, &spec, sizeof spec, *out, err));
    return plumb_gl_check(api, "a target of this size", err);
}

void plumb_gl_aim_at(const plumb_gl_context *api, const plumb_pass *pass, GLuint color,
                     GLuint depth)
{
    api->glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, color, 0);
    api->glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, depth, 0);
    api->glViewport(0, 0, pass->width, pass->height);
    plumb_gl_reset_tests(api);
}

static void clear(const plumb_gl_context *api, const plumb_pass *pass, GLuint color)
{
    const plumb_vec3 background = plumb_background_of(pass);
    api->glClearBufferfi(GL_DEPTH_STENCIL, 0, 0.0f, 0);
    if (pass->kind == PLUMB_PASS_CANVAS) {
        api->glTextureSubImage2D(color, 0, 0, 0, pass->width, pass->height, GL_RGBA,
                                 GL_UNSIGNED_BYTE, pass->target->pixels);
    } else {
        api->glClearBufferfv(GL_COLOR, 0, (GLfloat[]){background.x, background.y, background.z, 0});
    }
}

static plumb_status resolve(plumb_gl *gl, const plumb_pass *pass, resolving how, plumb_error *err)
{
    const plumb_gl_context *api = &gl->api;
    const bool bytes = how.to->format == PLUMB_RGBA8;
    GLuint target = 0;
    GLuint program = 0;
    PLUMB_TRY(plumb_gl_target_of(
        gl, (plumb_gl_target){bytes ? GL_RGBA8 : GL_RGBA32F, pass->width, pass->height, 1, true},
        &target, err));
    plumb_gl_aim_at(api, pass, target, 0);
    PLUMB_TRY(
        plumb_gl_use_cover_program(gl, pass, "resolve.glsl", gl->model->tonemap, &program, err));
    plumb_gl_set_int(gl, program, "samples_taken", how.samples_taken);
    plumb_gl_set_int(gl, program, "tonemapped", how.tonemapped);
    plumb_gl_set_int(gl, program, "opaque", how.opaque);
    api->glBindTextureUnit(RESOLVED_UNIT, how.from);
    api->glDrawArrays(GL_TRIANGLES, 0, 3);
    api->glBindTextureUnit(RESOLVED_UNIT, 0);
    api->glReadPixels(0, 0, pass->width, pass->height, GL_RGBA, bytes ? GL_UNSIGNED_BYTE : GL_FLOAT,
                      how.to->pixels);
    return PLUMB_OK;
}

static plumb_status store(plumb_gl *gl, const plumb_pass *pass, GLuint color, GLuint depth,
                          plumb_error *err)
{
    const int samples = pass->view.samples;
    const bool lit = pass->kind == PLUMB_PASS_COLOR;
    if (pass->depth_target) {
        PLUMB_TRY(
            resolve(gl, pass, (resolving){depth, pass->depth_target, samples, false, true}, err));
    }
    const resolving how = {.from = color,
                           .to = pass->target,
                           .samples_taken = lit ? samples : 1,
                           .tonemapped = lit && pass->target->format == PLUMB_RGBA8,
                           .opaque = pass->kind != PLUMB_PASS_NORMALS && !pass->keeps_alpha};
    return resolve(gl, pass, how, err);
}

static plumb_status draw(plumb_gl *gl, const plumb_pass *pass, plumb_error *err)
{
    const bool bytes = pass->kind == PLUMB_PASS_CANVAS || pass->kind == PLUMB_PASS_VALUES;
    plumb_gl_target spec = {bytes ? GL_RGBA8 : GL_RGBA16F, pass->width, pass->height,
                            pass->view.samples, false};
    GLuint color = 0;
    GLuint depth = 0;
    PLUMB_TRY(plumb_gl_target_of(gl, spec, &color, err));
    spec.format = GL_DEPTH32F_STENCIL8;
    PLUMB_TRY(plumb_gl_target_of(gl, spec, &depth, err));
    plumb_gl_aim_at(&gl->api, pass, color, depth);
    clear(&gl->api, pass, color);
    PLUMB_TRY(plumb_gl_bind_lighting(gl, pass, err));
    PLUMB_TRY(plumb_gl_draw_items(gl, pass, err));
    return store(gl, pass, color, depth, err);
}

plumb_status plumb_gl_draw_pass(void *context, const plumb_pass *pass, plumb_error *err)
{
    plumb_gl *gl = context;
    if (pass->kind == PLUMB_PASS_ROUGHNESS) {
        return PLUMB_OK; // the pass of normals has written it
    }
    const plumb_status status = pass->kind == PLUMB_PASS_SHADOW
                                    ? plumb_gl_draw_shadow_map(gl, pass, err)
                                    : draw(gl, pass, err);
    plumb_cache_free(&gl->view_textures);
    if (pass->keeps_alpha) {
        // A painting's rectangle is freed at once, and another may get its address.
        plumb_gl_delete_all(&gl->buffers, gl->api.glDeleteBuffers);
    }
    const plumb_status verdict =
        plumb_gl_check(&gl->api, "the shot", status == PLUMB_OK ? err : NULL);
    return status == PLUMB_OK ? verdict : status;
}
