// What an engine works out before it draws: what is in view, under which lights, in which order.
#include "bench/peer.h"
#include "gdshader/layout.h"
#include "gdshader/loader.h"
#include "raster/view.h"

#include <math.h>
#include <stdlib.h>

typedef struct sighting {
    uint32_t instance;
    uint64_t lights;
    float distance;
} sighting;

static int compare_sightings(const void *left, const void *right)
{
    const sighting *a = left;
    const sighting *b = right;
    if (a->lights != b->lights) {
        return a->lights < b->lights ? -1 : 1;
    }
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return a->instance < b->instance ? -1 : 1;
}

static int compare_batches(const void *left, const void *right)
{
    const peer_batch *a = left;
    const peer_batch *b = right;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return a->order < b->order ? -1 : 1;
}

// From a point to the mesh's bounds, both in view space. Exact unless the matrix shears.
static float distance_to(const plumb_mesh *mesh, const plumb_mat4 *modelview, plumb_vec3 point)
{
    const plumb_vec3 middle = plumb_vec3_scale(plumb_vec3_add(mesh->low, mesh->high), 0.5f);
    const plumb_vec3 half = plumb_vec3_sub(mesh->high, middle);
    const plumb_vec3 offset = plumb_vec3_sub(point, plumb_mat4_point(modelview, middle));
    float squared = 0;
    for (int i = 0; i < 3; i++) {
        const plumb_vec3 axis = plumb_vec4_xyz(modelview->columns[i]);
        const float scale = plumb_vec3_length(axis);
        const float gap = fabsf(plumb_vec3_dot(offset, axis)) / scale -
                          (float[]){half.x, half.y, half.z}[i] * scale;
        squared += gap > 0 ? gap * gap : 0;
    }
    return sqrtf(squared);
}

// As an engine does, this takes a shader to keep its vertices near the mesh's bounds. The benchmark
// checks the picture.
static bool sight(const plumb_pass *pass, const plumb_item *item, uint32_t instance, sighting *out)
{
    const plumb_draw *draw = item->draw;
    plumb_placement placement = item->placement;
    if (draw->instances) {
        plumb_place_instance(&pass->view, &item->placement, &draw->instances[instance], instance,
                             &placement);
    }
    const plumb_mat4 *modelview = &placement.modelview_matrix;
    if (!plumb_view_may_show(&pass->view, modelview, draw->mesh)) {
        return false;
    }
    *out = (sighting){instance, 0, distance_to(draw->mesh, modelview, (plumb_vec3){0})};
    for (int i = 0; i < pass->lights.count; i++) {
        const plumb_light *light = pass->lights.all[i];
        const bool reaches = light->type == PLUMB_LIGHT_DIRECTIONAL ||
                             (!(item->state->modes & PLUMB_MODE_UNSHADED) &&
                              distance_to(draw->mesh, modelview, light->position) < light->range);
        out->lights |= (uint64_t)reaches << i;
    }
    return true;
}

static plumb_status find_light_buffer(peer *self, uint64_t lights, GLuint *out, plumb_error *err)
{
    const plumb_gl_context *api = &self->gl->api;
    const GLsizeiptr size = sizeof(plumb_gl_light);
    *out = plumb_gl_find(&self->light_buffers, &lights, sizeof lights);
    if (*out) {
        return PLUMB_OK;
    }
    api->glCreateBuffers(1, out);
    api->glNamedBufferData(*out, self->gl->max_lights * size, NULL, GL_STATIC_DRAW);
    for (int i = 0, taken = 0; i < PEER_MOST_LIGHTS; i++) {
        if (lights >> i & 1) {
            api->glCopyNamedBufferSubData(self->gl->light_buffer, *out, i * size, taken++ * size,
                                          size);
        }
    }
    return plumb_gl_keep(&self->light_buffers, &lights, sizeof lights, *out, err);
}

static plumb_status add_batch(peer *self, peer_pass *to, const plumb_item *item,
                              const sighting *seen, uint32_t count, plumb_error *err)
{
    plumb_gl *gl = self->gl;
    peer_batch *batch = PLUMB_APPEND(&self->arena, &to->batches);
    plumb_draw *draw = PLUMB_NEW(&self->arena, plumb_draw, 1);
    plumb_instance *instances = PLUMB_NEW(&self->arena, plumb_instance, count);
    if (!batch || !draw || !instances) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *draw = *item->draw;
    draw->instances = item->draw->instances ? instances : NULL;
    draw->instance_count = count;
    *batch = (peer_batch){.item = *item, .distance = seen->distance, .order = to->batches.count};
    batch->item.draw = draw;
    for (uint32_t i = 0; i < count; i++) {
        batch->lights |= seen[i].lights;
        if (draw->instances) {
            instances[i] = item->draw->instances[seen[i].instance];
        }
    }
    gl->api.glCreateVertexArrays(1, &batch->vertex_array);
    gl->api.glBindVertexArray(batch->vertex_array);
    gl->vertex_array = batch->vertex_array;
    PLUMB_TRY(plumb_gl_bind_geometry(gl, draw, err));
    return find_light_buffer(self, batch->lights, &batch->light_buffer, err);
}

static plumb_status add_item(peer *self, peer_pass *to, const plumb_item *item, plumb_error *err)
{
    const uint32_t total = plumb_draw_copies(item->draw);
    if (plumb_gl_is_widened(item) || item->phase == PLUMB_PHASE_DEPTH_ONLY ||
        plumb_gd_layout_of(item->material->shader)->shader->mentioned[GD_VAR_INSTANCE_ID]) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "%s: the peer lacks points, lines, depth_prepass_alpha and INSTANCE_ID",
                          item->material->shader->name);
    }
    sighting *seen = PLUMB_NEW(&self->arena, sighting, total);
    if (!seen) {
        return PLUMB_FAIL_MEMORY(err);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < total; i++) {
        count += sight(&to->pass, item, i, &seen[count]);
    }
    const bool opaque = item->phase != PLUMB_PHASE_BLENDED;
    if (opaque) {
        qsort(seen, count, sizeof *seen, compare_sightings);
    }
    for (uint32_t first = 0, end = 1; end <= count; end++) {
        if (end == count || (opaque && seen[end].lights != seen[first].lights)) {
            PLUMB_TRY(add_batch(self, to, item, &seen[first], end - first, err));
            to->opaque_count += opaque;
            first = end;
        }
    }
    return PLUMB_OK;
}

plumb_status peer_make_batches(peer *self, const plumb_pass *planned, peer_pass *out,
                               plumb_error *err)
{
    *out = (peer_pass){.pass = *planned};
    for (size_t i = 0; i < planned->item_count; i++) {
        PLUMB_TRY(add_item(self, out, &planned->items[i], err));
    }
    if (out->opaque_count > 0) {
        qsort(out->batches.items, out->opaque_count, sizeof(peer_batch), compare_batches);
    }
    return PLUMB_OK;
}
