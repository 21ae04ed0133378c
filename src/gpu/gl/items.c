// Draws a pass's items, each with the tests and blending that the plan gave it.
#include "gpu/gl/state.h"

bool plumb_gl_is_widened(const plumb_item *item)
{
    return item->topology != PLUMB_TRIANGLES || (item->state->modes & PLUMB_MODE_WIREFRAME);
}

int plumb_gl_watched(const plumb_gl *gl, const plumb_pass *pass, const plumb_item *item)
{
    return pass->kind == PLUMB_PASS_VALUES ? plumb_debug_view_watched(gl->view, item->material)
                                           : PLUMB_NO_VALUE;
}

static bool writes_color(const plumb_gl *gl, const plumb_pass *pass, const plumb_item *item)
{
    if (item->phase == PLUMB_PHASE_DEPTH_ONLY) {
        return pass->kind == PLUMB_PASS_NORMALS;
    }
    // Glass that lacks the value would only hide what has it.
    return pass->kind != PLUMB_PASS_VALUES || item->phase != PLUMB_PHASE_BLENDED ||
           plumb_gl_watched(gl, pass, item) != PLUMB_NO_VALUE;
}

static void set_enabled(const plumb_gl_context *api, GLenum what, bool on)
{
    (on ? api->glEnable : api->glDisable)(what);
}

static void set_blend(const plumb_gl_context *api, plumb_blend blend)
{
    static const GLenum factors[][2] = {
        [PLUMB_BLEND_MIX] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
        [PLUMB_BLEND_ADD] = {GL_SRC_ALPHA, GL_ONE},
        [PLUMB_BLEND_SUB] = {GL_SRC_ALPHA, GL_ONE},
        [PLUMB_BLEND_MUL] = {GL_DST_COLOR, GL_ZERO},
        [PLUMB_BLEND_PREMUL_ALPHA] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [PLUMB_BLEND_DISABLED] = {GL_ONE, GL_ZERO},
    };
    set_enabled(api, GL_BLEND, blend != PLUMB_BLEND_DISABLED);
    api->glBlendEquation(blend == PLUMB_BLEND_SUB ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD);
    api->glBlendFunc(factors[blend][0], factors[blend][1]);
}

static void set_stencil(const plumb_gl_context *api, const plumb_item *item)
{
    static const GLenum comparisons[] = {
        [PLUMB_STENCIL_ALWAYS] = GL_ALWAYS,
        [PLUMB_STENCIL_LESS] = GL_LESS,
        [PLUMB_STENCIL_EQUAL] = GL_EQUAL,
        [PLUMB_STENCIL_LESS_OR_EQUAL] = GL_LEQUAL,
        [PLUMB_STENCIL_GREATER] = GL_GREATER,
        [PLUMB_STENCIL_NOT_EQUAL] = GL_NOTEQUAL,
        [PLUMB_STENCIL_GREATER_OR_EQUAL] = GL_GEQUAL,
    };
    const plumb_stencil *stencil = &item->state->stencil;
    set_enabled(api, GL_STENCIL_TEST,
                item->phase != PLUMB_PHASE_DEPTH_ONLY &&
                    (stencil->read || stencil->write || stencil->write_depth_fail));
    api->glStencilFunc(comparisons[stencil->compare], stencil->reference, stencil->read ? 0xff : 0);
    api->glStencilOp(GL_KEEP, stencil->write_depth_fail ? GL_REPLACE : GL_KEEP,
                     stencil->write ? GL_REPLACE : GL_KEEP);
}

void plumb_gl_set_tests(const plumb_gl *gl, const plumb_pass *pass, const plumb_item *item)
{
    const plumb_gl_context *api = &gl->api;
    const bool colored = writes_color(gl, pass, item);
    api->glColorMask(colored, colored, colored, colored);
    set_enabled(api, GL_CULL_FACE, item->cull != PLUMB_CULL_DISABLED && !plumb_gl_is_widened(item));
    api->glCullFace(item->cull == PLUMB_CULL_FRONT ? GL_FRONT : GL_BACK);
    set_enabled(api, GL_DEPTH_TEST, item->depth_test != PLUMB_DEPTH_TEST_DISABLED);
    api->glDepthFunc(item->depth_test == PLUMB_DEPTH_TEST_INVERTED ? GL_LESS : GL_GEQUAL);
    api->glDepthMask(item->writes_depth);
    set_stencil(api, item);
    set_blend(api, pass->kind == PLUMB_PASS_VALUES ? PLUMB_BLEND_DISABLED : item->blend);
}

void plumb_gl_reset_tests(const plumb_gl_context *api)
{
    api->glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    api->glDepthMask(GL_TRUE);
    api->glDisable(GL_CULL_FACE);
    api->glDisable(GL_DEPTH_TEST);
    api->glDisable(GL_STENCIL_TEST);
    api->glDisable(GL_BLEND);
}

// `program` is the one that the item before left current.
static plumb_status draw_item(plumb_gl *gl, const plumb_pass *pass, const plumb_item *item,
                              GLuint *program, plumb_error *err)
{
    static const GLenum primitives[] = {
        [PLUMB_POINTS] = GL_POINTS, [PLUMB_LINES] = GL_LINES, [PLUMB_TRIANGLES] = GL_TRIANGLES};
    const plumb_draw *draw = item->draw;
    const GLuint before = *program;
    PLUMB_TRY(plumb_gl_use_item_program(gl, pass, item, program, err));
    if (*program != before) {
        plumb_gl_set_view(gl, *program, pass);
    }
    plumb_gl_set_item(gl, *program, item);
    PLUMB_TRY(plumb_gl_bind_params(gl, item->material, err));
    PLUMB_TRY(plumb_gl_bind_samplers(gl, &pass->view, item->material, err));
    PLUMB_TRY(plumb_gl_bind_geometry(gl, draw, err));
    plumb_gl_set_tests(gl, pass, item);
    gl->api.glDrawElementsInstanced(primitives[item->topology], (GLsizei)draw->mesh->index_count,
                                    GL_UNSIGNED_INT, NULL,
                                    draw->instances ? (GLsizei)draw->instance_count : 1);
    return PLUMB_OK;
}

static plumb_status draw_run(plumb_gl *gl, const plumb_pass *pass, size_t first, size_t end,
                             plumb_error *err)
{
    GLuint program = 0;
    for (size_t i = first; i < end; i++) {
        PLUMB_TRY(draw_item(gl, pass, &pass->items[i], &program, err));
    }
    return PLUMB_OK;
}

plumb_status plumb_gl_draw_items(plumb_gl *gl, const plumb_pass *pass, plumb_error *err)
{
    size_t opaque = 0;
    while (opaque < pass->item_count && pass->items[opaque].phase != PLUMB_PHASE_BLENDED) {
        opaque++;
    }
    PLUMB_TRY(draw_run(gl, pass, 0, opaque, err));
    PLUMB_TRY(plumb_gl_draw_backdrop(gl, pass, err));
    return draw_run(gl, pass, opaque, pass->item_count, err);
}
