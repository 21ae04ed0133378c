#include "raster/vertices.h"

#include "plumbline/lane_gathers.h"
#include "plumbline/lane_latitude.h"
#include "plumbline/stages.h"
#include "raster/projection.h"

// An attribute of `size` bytes, or `absent` if the mesh lacks it. Only that many are meaningful.
PLUMB_INLINE vec4w fetch(const void *array, size_t size, intw index, plumb_vec4 absent)
{
    if (!array) {
        return splat4w(absent);
    }
    floatw parts[4];
    gather_fourw(array, (uintw)index, size, parts);
    return (vec4w){parts[0], parts[1], parts[2], parts[3]};
}

PLUMB_INLINE vec2w fetch_uv(const plumb_vec2 *array, intw index)
{
    const vec4w uv = fetch(array, sizeof *array, index, (plumb_vec4){0});
    return (vec2w){uv.x, uv.y};
}

static void fetch_tangents(const plumb_mesh *mesh, plumb_vertex *v)
{
    vec4w tangent =
        fetch(mesh->tangents, sizeof(plumb_vec4), v->vertex_id, (plumb_vec4){0, 0, 0, 1});
    if (mesh->tangents) {
        v->tangent = xyzw(tangent);
    } else {
        // What Godot stores for a mesh that has none.
        const vec3w across = {v->normal.z, -v->normal.x, v->normal.y};
        v->tangent = normalize3w(cross3w(across, v->normal));
    }
    v->binormal = scale3w(normalize3w(cross3w(v->normal, v->tangent)), tangent.w);
}

static void fetch_inputs(const plumb_vertex_run *run, uint32_t reads, plumb_vertex *v)
{
    const plumb_mesh *mesh = run->item->draw->mesh;
    const intw index = v->vertex_id;
    v->vertex = xyzw(fetch(mesh->positions, sizeof(plumb_vec3), index, (plumb_vec4){0}));
    if (reads & (PLUMB_READS_NORMAL | PLUMB_READS_TANGENT)) {
        v->normal = xyzw(fetch(mesh->normals, sizeof(plumb_vec3), index, (plumb_vec4){0, 0, 1, 0}));
    }
    if (reads & PLUMB_READS_TANGENT) {
        fetch_tangents(mesh, v);
    }
    if (reads & PLUMB_READS_UV) {
        v->uv = fetch_uv(mesh->uvs, index);
    }
    if (reads & PLUMB_READS_UV2) {
        v->uv2 = fetch_uv(mesh->uv2s, index);
    }
    if (reads & PLUMB_READS_COLOR) {
        const vec4w own = fetch(mesh->colors, sizeof(plumb_vec4), index, (plumb_vec4){1, 1, 1, 1});
        const plumb_vec4 tint = run->instance_color;
        v->color = (vec4w){own.x * tint.x, own.y * tint.y, own.z * tint.z, own.w * tint.w};
    }
    for (size_t i = 0; (reads & PLUMB_READS_CUSTOM) && i < PLUMB_COUNT(v->custom); i++) {
        v->custom[i] = fetch(mesh->custom[i], sizeof(plumb_vec4), index, (plumb_vec4){0});
    }
    v->roughness = splatw(1.0f);
    v->point_size = splatw(1.0f);
}

// The matrices may be of scalars or of lanes.
#define TRANSFORM(points, directions, reads, v)                                                    \
    do {                                                                                           \
        (v)->vertex = transform_pointw(points, (v)->vertex);                                       \
        if ((reads)&PLUMB_READS_NORMAL) {                                                          \
            (v)->normal = transform3w(directions, (v)->normal);                                    \
        }                                                                                          \
        if ((reads)&PLUMB_READS_TANGENT) {                                                         \
            (v)->tangent = transform3w(directions, (v)->tangent);                                  \
            (v)->binormal = transform3w(directions, (v)->binormal);                                \
        }                                                                                          \
    } while (0)

static void transform_all(const plumb_mat4 *points, const plumb_mat3 *directions, uint32_t reads,
                          plumb_vertex *vertices, int count)
{
    for (plumb_vertex *v = vertices; v < vertices + count; v++) {
        TRANSFORM(points, directions, reads, v);
    }
}

static bool works_in_world_space(const plumb_render_state *state)
{
    return (state->modes & PLUMB_MODE_WORLD_VERTEX_COORDS) &&
           !(state->modes & PLUMB_MODE_SKIP_VERTEX_TRANSFORM);
}

static void to_view_space(const plumb_batch *batch, uint32_t reads, plumb_vertex *vertices)
{
    const plumb_render_state *state = &batch->prepared->state;
    if (state->modes & PLUMB_MODE_SKIP_VERTEX_TRANSFORM) {
        return;
    }
    if (works_in_world_space(state)) {
        const plumb_mat3 basis = plumb_mat4_basis(&batch->view->view_matrix);
        transform_all(&batch->view->view_matrix, &basis, reads, vertices, batch->count);
    } else if (state->writes & PLUMB_WRITES_MODELVIEW) {
        for (plumb_vertex *v = vertices; v < vertices + batch->count; v++) {
            TRANSFORM(&v->modelview_matrix, &v->modelview_normal_matrix, reads, v);
        }
    } else {
        transform_all(&batch->placement->modelview_matrix,
                      &batch->placement->modelview_normal_matrix, reads, vertices, batch->count);
    }
}

static void normalize_directions(uint32_t reads, plumb_vertex *v)
{
    if (reads & PLUMB_READS_NORMAL) {
        v->normal = normalize3w(v->normal);
    }
    if (reads & PLUMB_READS_TANGENT) {
        v->tangent = normalize3w(v->tangent);
        v->binormal = normalize3w(v->binormal);
    }
}

// Vertices at one place move alike, so that shared edges stay closed.
PLUMB_INLINE vec4w shifted(const plumb_view *view, vec4w clip)
{
    const plumb_latitude *latitude = view->latitude;
    const floatw place = clip.x + 0.7f * clip.y + 0.3f * clip.w;
    const floatw right = 2.0f * random_ofw(place, 2 * latitude->seed) - 1.0f;
    const floatw down = 2.0f * random_ofw(place, 2 * latitude->seed + 1) - 1.0f;
    clip.x += clip.w * (latitude->shift.x + latitude->jitter * right) * (2 / view->viewport_size.x);
    clip.y += clip.w * (latitude->shift.y + latitude->jitter * down) * (2 / view->viewport_size.y);
    return clip;
}

// What a pass does to every position in clip space.
PLUMB_INLINE vec4w adjusted(const plumb_view *view, vec4w clip)
{
    if (view->pancaked) {
        clip.z = minw(0.9999f, clip.z);
    }
    return __builtin_expect(view->latitude != NULL, 0) ? shifted(view, clip) : clip;
}

PLUMB_INLINE vec4w clip_position(const plumb_batch *batch, const plumb_vertex *v)
{
    const uint32_t writes = batch->prepared->state.writes;
    const vec4w in_view = {v->vertex.x, v->vertex.y, v->vertex.z, splatw(1.0f)};
    vec4w clip;
    if (writes & PLUMB_WRITES_POSITION) {
        clip = v->position;
    } else if (writes & PLUMB_WRITES_PROJECTION) {
        clip = transform4w(&v->projection_matrix, in_view);
    } else {
        clip = transform4w(&batch->view->projection_matrix, in_view);
    }
    if (writes & PLUMB_WRITES_Z_CLIP_SCALE) {
        clip.z = mixw(clip.w, clip.z, v->z_clip_scale);
    }
    return adjusted(batch->view, clip);
}

// Writes four words to each of the first `count` corners.
PLUMB_INLINE void scatter(floatw words[4], char *to, size_t corner_size, uint32_t count)
{
    transpose_quadsw(words);
    PLUMB_UNROLL
    for (int lane = 0; lane < PLUMB_LANES; lane++) {
        if ((uint32_t)lane < count) {
            store_quad(to + lane * corner_size, quad_ofw(words[lane % 4], lane / 4));
        }
    }
}

PLUMB_INLINE void store_projected(vec4w clip, plumb_vec2 viewport, char *corners, size_t size,
                                  uint32_t count)
{
    floatw projected[4];
    plumb_projectw(clip, viewport, projected);
    const maskw unclipped = plumb_is_unclippedw(clip, viewport);
    if (!allw(unclipped)) {
        const intw beyond =
            select_intw(clip.z > clip.w, PLUMB_BEYOND_NEAR, (clip.z < 0.0f) & PLUMB_BEYOND_FAR);
        projected[0] = (floatw)select_intw(unclipped, (intw)projected[0], PLUMB_NEEDS_CLIPPING);
        projected[1] = (floatw)select_intw(unclipped, (intw)projected[1], beyond);
    }
    scatter(projected, corners, size, count);
}

PLUMB_INLINE void store_position(const plumb_batch *batch, const plumb_vertex *v, char *corners,
                                 size_t size, uint32_t count)
{
    const vec4w clip = clip_position(batch, v);
    store_projected(clip, batch->view->viewport_size, corners, size, count);
    scatter((floatw[]){clip.x, clip.y, clip.z, clip.w}, corners + offsetof(plumb_corner, clip),
            size, count);
}

PLUMB_INLINE void store_slots(const plumb_layout *layout, const plumb_vertex *v, char *corners,
                              uint32_t count)
{
    const size_t size = layout->corner_size;
    const floatw *fields = (const floatw *)v;
    for (int slot = 0; slot < layout->count; slot += 4) {
        const uint16_t *source = &layout->source[slot];
        scatter(
            (floatw[]){fields[source[0]], fields[source[1]], fields[source[2]], fields[source[3]]},
            corners + offsetof(plumb_corner, slots) + slot * sizeof(float), size, count);
    }
}

// The run's vertices from `start` on, with copies of the last to fill the group.
PLUMB_INLINE intw ids_from(const plumb_vertex_run *run, uint32_t start)
{
    const int32_t last = (int32_t)run->count - 1;
    const intw places = lane_indexw() + (int32_t)start;
    if (run->ids) {
        return select_intw(places < last, (intw)loadw(run->ids + start), (int32_t)run->ids[last]);
    }
    return min_intw(places, splat_intw(last)) + (int32_t)run->first;
}

// How many the batch that begins at `start` has.
PLUMB_INLINE int groups_from(const plumb_vertex_run *run, uint32_t start)
{
    const int lanes = plumb_lesser((int32_t)(run->count - start), PLUMB_BATCH_LANES);
    return (lanes + PLUMB_LANES - 1) / PLUMB_LANES;
}

// Triangles were culled on the word of the render state, so a port that breaks it is stopped.
static plumb_status run_code(const plumb_item *item, const plumb_batch *batch,
                             plumb_vertex *vertices)
{
    vec3w before[PLUMB_BATCH_GROUPS];
    for (int i = 0; i < batch->count; i++) {
        before[i] = vertices[i].vertex;
    }
    PLUMB_TRY(item->kernels->vertex(batch, vertices));
    intw changes = {0};
    for (int i = 0; item->projects_first && i < batch->count; i++) {
        const vec3w after = vertices[i].vertex;
        changes |= ((intw)after.x ^ (intw)before[i].x) | ((intw)after.y ^ (intw)before[i].y) |
                   ((intw)after.z ^ (intw)before[i].z);
    }
    if (anyw(changes != 0)) {
        return PLUMB_FAIL(batch->err, PLUMB_ERROR_INPUT,
                          "%s: vertex() moves a vertex, so prepare() must set PLUMB_WRITES_VERTEX",
                          item->material->shader->name);
    }
    return PLUMB_OK;
}

static plumb_status shade_batch(const plumb_pass *pass, const plumb_vertex_run *run,
                                const plumb_batch *batch, uint32_t first, plumb_vertex *vertices,
                                char *corners)
{
    const plumb_item *item = run->item;
    const uint32_t reads = item->layout->reads;
    const uint32_t all_inputs = PLUMB_READS_NORMAL | PLUMB_READS_TANGENT | PLUMB_READS_UV |
                                PLUMB_READS_UV2 | PLUMB_READS_COLOR;
    const bool has_code = item->kernels->vertex && !batch->prepared->skips_vertex;
    const uint32_t inputs = has_code ? reads | all_inputs : reads;
    for (int i = 0; i < batch->count; i++) {
        vertices[i].vertex_id = ids_from(run, first + i * PLUMB_LANES);
        fetch_inputs(run, inputs, &vertices[i]);
    }
    if (works_in_world_space(item->state)) {
        transform_all(&run->placement->model_matrix, &run->placement->model_normal_matrix, inputs,
                      vertices, batch->count);
    }
    if (has_code) {
        PLUMB_TRY(run_code(item, batch, vertices));
    }
    to_view_space(batch, reads, vertices);
    const uint32_t lighting =
        item->state->modes & (PLUMB_MODE_VERTEX_LIGHTING | PLUMB_MODE_UNSHADED);
    for (int i = 0; i < batch->count; i++) {
        plumb_vertex *v = &vertices[i];
        if (lighting == PLUMB_MODE_VERTEX_LIGHTING) {
            pass->model->light_vertices(batch, v, &v->vertex_diffuse, &v->vertex_specular,
                                        &v->vertex_sun_shares);
        }
        normalize_directions(reads, v);
        const uint32_t start = first + i * PLUMB_LANES;
        char *group = corners + start * item->layout->corner_size;
        if (!run->slots_only) {
            store_position(batch, v, group, item->layout->corner_size, run->count - start);
        }
        store_slots(item->layout, v, group, run->count - start);
    }
    return PLUMB_OK;
}

static plumb_status shade(const plumb_pass *pass, plumb_worker *worker, const plumb_vertex_run *run,
                          void *corners, plumb_error *err)
{
    plumb_batch batch = plumb_batch_of(pass, run->item, worker, err);
    batch.placement = run->placement;
    for (uint32_t done = 0; done < run->count; done += PLUMB_BATCH_LANES) {
        batch.count = groups_from(run, done);
        PLUMB_TRY(shade_batch(pass, run, &batch, done, worker->vertex_space, corners));
        batch.fresh = false;
    }
    return PLUMB_OK;
}

// In loops of their own, which overlap their groups where one long chain of steps would not.
PLUMB_INLINE void project_batch(const plumb_view *view, const plumb_vertex_run *run, uint32_t first,
                                int count, char *corners)
{
    const plumb_vec3 *positions = run->item->draw->mesh->positions;
    vec3w at[PLUMB_BATCH_GROUPS];
    for (int i = 0; i < count; i++) {
        at[i] = xyzw(fetch(positions, sizeof *positions, ids_from(run, first + i * PLUMB_LANES),
                           (plumb_vec4){0}));
    }
    const bool through_world = works_in_world_space(run->item->state);
    for (int i = 0; through_world && i < count; i++) {
        at[i] = transform_pointw(&run->placement->model_matrix, at[i]);
    }
    const plumb_mat4 *to_view =
        through_world ? &view->view_matrix : &run->placement->modelview_matrix;
    vec4w clip[PLUMB_BATCH_GROUPS];
    for (int i = 0; i < count; i++) {
        const vec3w point = transform_pointw(to_view, at[i]);
        const vec4w in_view = {point.x, point.y, point.z, splatw(1.0f)};
        clip[i] = adjusted(view, transform4w(&view->projection_matrix, in_view));
    }
    const plumb_vec2 viewport = view->viewport_size;
    for (int i = 0; i < count; i++) {
        store_projected(clip[i], viewport,
                        corners + (first + i * PLUMB_LANES) * PLUMB_PROJECTED_SIZE,
                        PLUMB_PROJECTED_SIZE, PLUMB_LANES);
    }
}

static void project(const plumb_view *view, const plumb_vertex_run *run, void *corners)
{
    for (uint32_t done = 0; done < run->count; done += PLUMB_BATCH_LANES) {
        project_batch(view, run, done, groups_from(run, done), corners);
    }
}

const plumb_vertex_kernels PLUMB_KERNEL(plumb_vertex_stage) = {
    .space_size = PLUMB_BATCH_GROUPS * sizeof(plumb_vertex),
    .shade = shade,
    .project = project,
};
