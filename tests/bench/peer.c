// Records a frame's passes, and draws them again.
#include "bench/peer.h"

#include "raster/decals.h"
#include "scene/shot.h"

// What the draw before left bound.
typedef struct bound {
    GLuint program, light_buffer;
    const plumb_material *material;
} bound;

static void place(const plumb_gl_context *api, const peer_program *program, const plumb_item *item)
{
    const plumb_placement *at = &item->placement;
    api->glUniformMatrix4fv(program->model, 1, GL_FALSE, (const GLfloat *)&at->model_matrix);
    api->glUniformMatrix3fv(program->normal, 1, GL_FALSE,
                            (const GLfloat *)&at->model_normal_matrix);
    api->glUniformMatrix4fv(program->modelview, 1, GL_FALSE,
                            (const GLfloat *)&at->modelview_matrix);
    api->glUniformMatrix3fv(program->modelview_normal, 1, GL_FALSE,
                            (const GLfloat *)&at->modelview_normal_matrix);
    api->glUniform1i(program->has_tangents, item->draw->mesh->tangents != NULL);
    api->glUniform1i(program->layers, (GLint)item->draw->layers);
}

static plumb_status draw_batch(plumb_gl *gl, const plumb_pass *pass, const peer_batch *batch,
                               const peer_program *program, bound *last, plumb_error *err)
{
    const plumb_item *item = &batch->item;
    if (program->name != last->program) {
        gl->api.glUseProgram(program->name);
    }
    if (batch->light_buffer != last->light_buffer) {
        gl->api.glBindBufferBase(GL_UNIFORM_BUFFER, LIGHTS_BINDING, batch->light_buffer);
    }
    if (item->material != last->material) {
        PLUMB_TRY(plumb_gl_bind_params(gl, item->material, err));
        PLUMB_TRY(plumb_gl_bind_samplers(gl, &pass->view, item->material, err));
    }
    *last = (bound){program->name, batch->light_buffer, item->material};
    place(&gl->api, program, item);
    gl->api.glBindVertexArray(batch->vertex_array);
    gl->api.glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)item->draw->mesh->index_count,
                                    GL_UNSIGNED_INT, NULL, (GLsizei)item->draw->instance_count);
    return PLUMB_OK;
}

static plumb_status draw_depths(plumb_gl *gl, const peer_pass *recorded, size_t count,
                                plumb_error *err)
{
    bound last = {0};
    for (size_t i = 0; i < count; i++) {
        const peer_batch *batch = &recorded->batches.items[i];
        plumb_item depth_alone = batch->item;
        depth_alone.phase = PLUMB_PHASE_DEPTH_ONLY;
        plumb_gl_set_tests(gl, &recorded->pass, &depth_alone);
        PLUMB_TRY(draw_batch(gl, &recorded->pass, batch, batch->depth_program, &last, err));
    }
    return PLUMB_OK;
}

static plumb_status draw_colors(peer *self, size_t first, size_t end, plumb_error *err)
{
    const peer_pass *picture = &self->picture;
    bound last = {0};
    for (size_t i = first; i < end; i++) {
        const peer_batch *batch = &picture->batches.items[i];
        plumb_item item = batch->item;
        item.writes_depth &= !self->tactic.prepass || i >= picture->opaque_count;
        plumb_gl_set_tests(self->gl, &picture->pass, &item);
        PLUMB_TRY(draw_batch(self->gl, &picture->pass, batch, batch->program, &last, err));
    }
    return PLUMB_OK;
}

static void aim_at(const plumb_gl_context *api, const plumb_pass *pass, GLuint color, GLuint depth)
{
    plumb_gl_aim_at(api, pass, color, 0);
    if (depth) {
        api->glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth, 0);
        api->glClearBufferfv(GL_DEPTH, 0, &(GLfloat){0});
    }
}

static plumb_status draw_shadow_map(plumb_gl *gl, const peer_pass *map, plumb_error *err)
{
    const plumb_pass *pass = &map->pass;
    const GLenum format = pass->view.orthographic ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT32F;
    GLuint depth = 0;
    PLUMB_TRY(plumb_gl_target_of(gl, (plumb_gl_target){format, pass->width, pass->height, 1, 0},
                                 &depth, err));
    aim_at(&gl->api, pass, 0, depth);
    return draw_depths(gl, map, map->batches.count, err);
}

// This one drawing fills the atlas that every frame reads.
static plumb_status record_shadow_map(peer *self, const plumb_pass *pass, plumb_error *err)
{
    peer_pass *map = PLUMB_APPEND(&self->arena, &self->shadow_maps);
    if (!map) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(peer_make_batches(self, pass, map, err));
    for (size_t i = 0; i < map->batches.count; i++) {
        peer_batch *batch = &map->batches.items[i];
        PLUMB_TRY(peer_batch_program(self, pass, batch, true, &batch->depth_program, err));
    }
    PLUMB_TRY(draw_shadow_map(self->gl, map, err));
    self->gl->api.glReadPixels(0, 0, pass->width, pass->height, GL_DEPTH_COMPONENT, GL_FLOAT,
                               pass->shadow_depths);
    return PLUMB_OK;
}

static plumb_status record_picture(peer *self, const plumb_pass *pass, plumb_error *err)
{
    plumb_decal_list *decals = PLUMB_NEW(&self->arena, plumb_decal_list, 1);
    if (!decals) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_gl_bind_lighting(self->gl, pass, err));
    PLUMB_TRY(peer_make_batches(self, pass, &self->picture, err));
    // The list ends with the frame. Its pictures stay bound, and only its length is read again.
    if (pass->decals) {
        decals->count = pass->decals->count;
        self->picture.pass.decals = decals;
    }
    return PLUMB_OK;
}

static plumb_status record_pass(void *context, const plumb_pass *pass, plumb_error *err)
{
    peer *self = context;
    if (pass->keeps_alpha) {
        return plumb_gl_draw_pass(self->gl, pass, err); // a decal's painting
    }
    if (pass->kind == PLUMB_PASS_SHADOW) {
        return record_shadow_map(self, pass, err);
    }
    if (pass->kind != PLUMB_PASS_COLOR || pass->opaque_only ||
        pass->lights.count > PEER_MOST_LIGHTS) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "the peer lacks passes, screen textures and more than %d lights",
                          PEER_MOST_LIGHTS);
    }
    return record_picture(self, pass, err);
}

void peer_release(peer *self)
{
    plumb_gl_delete_all(&self->light_buffers, self->gl->api.glDeleteBuffers);
    plumb_cache_free(&self->programs);
    plumb_arena_free(&self->arena);
    *self = (peer){.gl = self->gl};
}

plumb_status peer_record(peer *self, const plumb_shot *shot, plumb_error *err)
{
    plumb_image *unused = NULL;
    peer_release(self);
    self->frame = &shot->frame;
    self->gl->api.glDisable(GL_FRAMEBUFFER_SRGB);
    plumb_renderer_delegate(self->gl->renderer, (plumb_pass_delegate){record_pass, self});
    PLUMB_TRY(plumb_gl_draw(self->gl, shot, &unused, err));
    plumb_image_destroy(unused);
    self->gl->api.glEnable(GL_FRAMEBUFFER_SRGB);
    self->gl->api.glCreateFramebuffers(1, &self->blit_framebuffer);
    return PLUMB_OK;
}

// One opaque rectangle needs no depth buffer, and nor does glass alone.
static bool needs_depth(const peer_pass *picture)
{
    const plumb_draw *first = picture->opaque_count ? picture->batches.items->item.draw : NULL;
    return first && (picture->batches.count > 1 || picture->pass.view.environment.has_backdrop ||
                     first->mesh->index_count * first->instance_count > 6);
}

bool peer_may_use(const peer *self, peer_tactic tactic)
{
    const peer_pass *picture = &self->picture;
    const plumb_environment *is = &picture->pass.view.environment;
    const bool mixes =
        picture->batches.count > picture->opaque_count || picture->pass.view.samples > 1;
    const bool linear = is->tonemap == PLUMB_TONEMAP_LINEAR && is->exposure == 1;
    const bool needs_no_clear = is->has_backdrop || plumb_vec3_length(is->background) == 0;
    const bool direct = linear || (!mixes && needs_no_clear);
    if (tactic.prepass && !needs_depth(picture)) {
        return false;
    }
    // Each format has its own machine code for every program, and whole floats have been quicker.
    const size_t many_batches = 100;
    if (tactic.target == PEER_HALF && picture->batches.count > many_batches) {
        return false;
    }
    return tactic.target == PEER_SRGB8 ? direct : mixes || !direct;
}

static plumb_status make_targets(peer *self, plumb_error *err)
{
    static const GLenum formats[] = {GL_SRGB8_ALPHA8, GL_RGBA16F, GL_RGBA32F};
    const plumb_pass *pass = &self->picture.pass;
    plumb_gl_target spec = {GL_SRGB8_ALPHA8, pass->width, pass->height, 1, 0};
    PLUMB_TRY(plumb_gl_target_of(self->gl, spec, &self->finished, err));
    spec.samples = pass->view.samples;
    spec.format = formats[self->tactic.target];
    PLUMB_TRY(plumb_gl_target_of(self->gl, spec, &self->color, err));
    spec.format = GL_DEPTH_COMPONENT32F;
    return needs_depth(&self->picture) ? plumb_gl_target_of(self->gl, spec, &self->depth, err)
                                       : PLUMB_OK;
}

plumb_status peer_use(peer *self, peer_tactic tactic, plumb_error *err)
{
    peer_pass *picture = &self->picture;
    self->tactic = tactic;
    PLUMB_TRY(make_targets(self, err));
    aim_at(&self->gl->api, &picture->pass, self->color, self->depth);
    for (size_t i = 0; i < picture->batches.count; i++) {
        peer_batch *batch = &picture->batches.items[i];
        PLUMB_TRY(peer_batch_program(self, &picture->pass, batch, false, &batch->program, err));
        if (tactic.prepass && i < picture->opaque_count) {
            PLUMB_TRY(
                peer_batch_program(self, &picture->pass, batch, true, &batch->depth_program, err));
        }
    }
    return peer_cover_programs(self, err);
}

static void cover(const plumb_gl_context *api, GLuint program, bool behind_all)
{
    plumb_gl_reset_tests(api);
    if (behind_all) {
        api->glEnable(GL_DEPTH_TEST);
        api->glDepthFunc(GL_GEQUAL);
        api->glDepthMask(GL_FALSE);
    }
    api->glUseProgram(program);
    api->glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void resolve(const peer *self)
{
    const plumb_gl_context *api = &self->gl->api;
    const plumb_pass *pass = &self->picture.pass;
    if (self->color == self->finished) {
        return;
    }
    aim_at(api, pass, self->finished, 0);
    if (self->tactic.target == PEER_SRGB8) {
        api->glNamedFramebufferTexture(self->blit_framebuffer, GL_COLOR_ATTACHMENT0, self->color,
                                       0);
        api->glBlitNamedFramebuffer(self->blit_framebuffer, self->gl->framebuffer, 0, 0,
                                    pass->width, pass->height, 0, 0, pass->width, pass->height,
                                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
    } else {
        api->glBindTextureUnit(RESOLVED_UNIT, self->color);
        cover(api, self->resolve_program, false);
        api->glBindTextureUnit(RESOLVED_UNIT, 0);
    }
}

plumb_status peer_draw(peer *self, plumb_error *err)
{
    const plumb_gl_context *api = &self->gl->api;
    const peer_pass *picture = &self->picture;
    for (size_t i = 0; i < self->shadow_maps.count; i++) {
        PLUMB_TRY(draw_shadow_map(self->gl, &self->shadow_maps.items[i], err));
    }
    aim_at(api, &picture->pass, self->color, self->depth);
    if (!self->backdrop_program) {
        const plumb_vec3 color = plumb_background_of(&picture->pass);
        api->glClearBufferfv(GL_COLOR, 0, (GLfloat[]){color.x, color.y, color.z, 1});
    }
    if (self->tactic.prepass) {
        PLUMB_TRY(draw_depths(self->gl, picture, picture->opaque_count, err));
    }
    PLUMB_TRY(draw_colors(self, 0, picture->opaque_count, err));
    if (self->backdrop_program) {
        cover(api, self->backdrop_program, true);
    }
    PLUMB_TRY(draw_colors(self, picture->opaque_count, picture->batches.count, err));
    resolve(self);
    api->glFinish();
    return plumb_gl_check(api, "the frame", err);
}

void peer_read(const peer *self, plumb_image *image)
{
    self->gl->api.glReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE,
                               image->pixels);
}
