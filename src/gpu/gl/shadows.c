// The driver draws each shadow map and compares with the atlases. Between the two, the renderer
// turns cubes into paraboloids and rounds to 16 bits.
#include "raster/shadows.h"

#include "gpu/gl/state.h"

#include <stdlib.h>

plumb_status plumb_gl_draw_shadow_map(plumb_gl *gl, const plumb_pass *pass, plumb_error *err)
{
    const plumb_gl_context *api = &gl->api;
    const plumb_gl_target spec = {GL_DEPTH_COMPONENT32F, pass->width, pass->height, 1, 0};
    GLuint depth = 0;
    PLUMB_TRY(plumb_gl_target_of(gl, spec, &depth, err));
    plumb_gl_aim_at(api, pass, 0, 0);
    api->glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth, 0);
    api->glClearBufferfv(GL_DEPTH, 0, &(GLfloat){0});
    PLUMB_TRY(plumb_gl_bind_lighting(gl, pass, err));
    PLUMB_TRY(plumb_gl_draw_items(gl, pass, err));
    api->glReadPixels(0, 0, pass->width, pass->height, GL_DEPTH_COMPONENT, GL_FLOAT,
                      pass->shadow_depths);
    return PLUMB_OK;
}

static plumb_status fill_atlas(const plumb_gl_context *api, const plumb_shadows *shadows,
                               plumb_atlas atlas, GLuint name, plumb_error *err)
{
    uint16_t *depths = malloc(sizeof *depths * PLUMB_ATLAS_SIZE * PLUMB_ATLAS_SIZE);
    if (!depths) {
        return PLUMB_FAIL_MEMORY(err);
    }
    api->glTextureParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    api->glTextureParameteri(name, GL_TEXTURE_COMPARE_FUNC, GL_GREATER);
    api->glTextureParameteri(name, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    api->glTextureParameteri(name, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    api->glTextureParameteri(name, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    api->glClearTexImage(name, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    plumb_region place;
    for (size_t i = 0; plumb_shadows_copy_map(shadows, atlas, i, &place, depths); i++) {
        api->glTextureSubImage2D(name, 0, place.x, place.y, place.width, place.height,
                                 GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, depths);
    }
    free(depths);
    return PLUMB_OK;
}

// Each is filled once in a frame.
static plumb_status bind_atlas(plumb_gl *gl, const plumb_pass *pass, plumb_atlas atlas, int unit,
                               plumb_error *err)
{
    const plumb_gl_target spec = {GL_DEPTH_COMPONENT16, PLUMB_ATLAS_SIZE, PLUMB_ATLAS_SIZE, 1,
                                  unit};
    GLuint name = plumb_gl_find(&gl->targets, &spec, sizeof spec);
    if (!name) {
        PLUMB_TRY(plumb_gl_target_of(gl, spec, &name, err));
        PLUMB_TRY(fill_atlas(&gl->api, pass->shadows, atlas, name, err));
    }
    gl->api.glBindTextureUnit(unit, name);
    return PLUMB_OK;
}

plumb_status plumb_gl_bind_atlases(plumb_gl *gl, const plumb_pass *pass, plumb_error *err)
{
    PLUMB_TRY(bind_atlas(gl, pass, PLUMB_ATLAS_SUNS, SUN_ATLAS_UNIT, err));
    return bind_atlas(gl, pass, PLUMB_ATLAS_LAMPS, LAMP_ATLAS_UNIT, err);
}
