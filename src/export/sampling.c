// glTF holds no shaders. So the shader is run on its mesh, seen along each axis with hidden and
// back faces too, and each face takes the mean of what it gave there.
#include "export/exporting.h"
#include "raster/observer.h"
#include "scene/bounds.h"

#include <math.h>
#include <stdatomic.h>

enum {
    PICTURE_SIDE = 48,
    RED = 0,
    ALPHA = 3,
    EMISSION,
    METALLIC = EMISSION + 3,
    ROUGHNESS,
    SAMPLES,
    SUM_COUNT,
};

// Sums are whole numbers of this, so that their order does not matter.
#define UNIT 65536.0f
#define BRIGHTEST 1024.0f
// Faces whose albedos' square roots are nearer than this share a material.
#define SAME_LOOK 0.07f

typedef struct sums {
    _Atomic uint64_t of[SUM_COUNT];
} sums;

typedef struct sampling {
    const plumb_mesh *mesh;
    const uint32_t *bucket_of_vertex;
    sums *buckets;
    bool under_vertex_colors; // a viewer will multiply them in again
    atomic_bool discards;
} sampling;

static void see(void *context, const plumb_sighting *sighting)
{
    sampling *self = context;
    const plumb_mesh *mesh = self->mesh;
    if (!sighting->covered || sighting->topology != mesh->topology) {
        return;
    }
    if (plumb_seen_word(PLUMB_SEEN(sighting, discarded))) {
        self->discards = true;
    }
    const uint32_t vertex = mesh->indices[sighting->primitive * mesh->topology];
    const plumb_vec4 tint =
        self->under_vertex_colors ? mesh->colors[vertex] : (plumb_vec4){1, 1, 1, 1};
    const plumb_vec4 albedo = plumb_seen_vector(sighting, PLUMB_SEEN(sighting, surface.albedo), 3);
    const plumb_vec4 glow = plumb_seen_vector(sighting, PLUMB_SEEN(sighting, surface.emission), 3);
    const float values[SUM_COUNT] = {
        plumb_saturate(albedo.x / tint.x),
        plumb_saturate(albedo.y / tint.y),
        plumb_saturate(albedo.z / tint.z),
        *PLUMB_SEEN(sighting, surface.alpha),
        glow.x,
        glow.y,
        glow.z,
        *PLUMB_SEEN(sighting, surface.metallic),
        *PLUMB_SEEN(sighting, surface.roughness),
        1,
    };
    sums *bucket = &self->buckets[self->bucket_of_vertex[vertex]];
    for (int i = 0; i < SUM_COUNT; i++) {
        bucket->of[i] += (uint64_t)(plumb_saturate(values[i] / BRIGHTEST) * BRIGHTEST * UNIT);
    }
}

static plumb_camera camera_along(const plumb_bounds *bounds, int axis)
{
    static const plumb_vec3 directions[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const plumb_vec3 middle = plumb_bounds_center(bounds);
    const float radius = plumb_vec3_length(plumb_bounds_extent(bounds)) + 0.001f;
    plumb_camera camera = {plumb_mat4_identity(), 75, 2 * radius, 0.5f * radius, 4 * radius};
    plumb_mat4_look_at(plumb_vec3_add(middle, plumb_vec3_scale(directions[axis], 2 * radius)),
                       middle, &camera.transform);
    return camera;
}

static void observe(plumb_exporting *self, const plumb_draw *draw, const plumb_instance *instance,
                    sampling *run)
{
    plumb_material material = self->shot->frame.materials[draw->material];
    plumb_draw alone = *draw;
    alone.material = 0;
    alone.instances = draw->instances ? instance : NULL;
    alone.instance_count = draw->instances != NULL;
    plumb_bounds own = {0}, world = {0};
    plumb_bounds_add_mesh(&own, draw->mesh, alone.instances, alone.instance_count);
    plumb_bounds_add_box(&world, &own, &draw->transform);
    const plumb_observer observer = {
        .see = see, .context = run, .unlit = true, .at_centers = true, .sees_losers = true};
    plumb_frame frame = {
        .width = PICTURE_SIDE,
        .height = PICTURE_SIDE,
        .samples = 1,
        .time = self->shot->frame.time,
        .environment = self->shot->frame.environment,
        .materials = &material,
        .material_count = 1,
        .draws = &alone,
        .draw_count = 1,
        .region = {0, 0, PICTURE_SIDE, PICTURE_SIDE},
        .observer = &observer,
    };
    for (int axis = 0; axis < 3 && self->status == PLUMB_OK; axis++) {
        frame.camera = camera_along(&world, axis);
        plumb_export_check(self,
                           plumb_renderer_draw(self->context->renderer, &frame, NULL, self->err));
    }
}

static plumb_plain_look mean_of(const sums *bucket)
{
    float mean[SUM_COUNT];
    for (int i = 0; i < SUM_COUNT; i++) {
        // Rounded, so that pieces that look alike share a material.
        mean[i] = roundf((float)bucket->of[i] / (float)bucket->of[SAMPLES] * 1024) / 1024;
    }
    return (plumb_plain_look){{mean[RED], mean[RED + 1], mean[RED + 2], mean[ALPHA]},
                              {mean[EMISSION], mean[EMISSION + 1], mean[EMISSION + 2]},
                              mean[METALLIC],
                              mean[ROUGHNESS]};
}

// ---- Faces, which are the primitives that share vertices

static uint32_t face_of(uint32_t *parents, uint32_t vertex)
{
    while (parents[vertex] != vertex) {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    return vertex;
}

static void find_faces(const plumb_mesh *mesh, uint32_t *faces)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        faces[i] = i;
    }
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        const uint32_t first = face_of(faces, mesh->indices[i - i % mesh->topology]);
        faces[face_of(faces, mesh->indices[i])] = first;
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        faces[i] = face_of(faces, i);
    }
}

static float difference(const plumb_plain_look *a, const plumb_plain_look *b)
{
    const plumb_vec3 apart = {sqrtf(a->albedo.x) - sqrtf(b->albedo.x),
                              sqrtf(a->albedo.y) - sqrtf(b->albedo.y),
                              sqrtf(a->albedo.z) - sqrtf(b->albedo.z)};
    return plumb_vec3_length(apart) + plumb_vec3_length(plumb_vec3_sub(a->emission, b->emission));
}

static uint8_t look_for(plumb_looks *looks, const plumb_plain_look *face)
{
    int nearest = 0;
    for (int i = 1; i < looks->count; i++) {
        if (difference(face, &looks->looks[i]) < difference(face, &looks->looks[nearest])) {
            nearest = i;
        }
    }
    const bool unlike = looks->count == 0 || difference(face, &looks->looks[nearest]) > SAME_LOOK;
    if (unlike && looks->count < PLUMB_MOST_LOOKS) {
        nearest = looks->count++;
        looks->looks[nearest] = *face;
    }
    return (uint8_t)nearest;
}

// A face too small to be seen takes the look of the one before it.
static void sort_faces(const sampling *run, plumb_looks *looks, sums *totals)
{
    uint8_t look = 0;
    for (uint32_t i = 0; i < run->mesh->vertex_count; i++) {
        const sums *face = &run->buckets[i];
        if (face->of[SAMPLES]) {
            const plumb_plain_look mean = mean_of(face);
            look = look_for(looks, &mean);
            for (int s = 0; s < SUM_COUNT; s++) {
                totals[look].of[s] += face->of[s];
            }
        }
        looks->of_vertex[i] = look;
    }
    for (uint32_t i = 0; i < run->mesh->vertex_count; i++) {
        looks->of_vertex[i] = looks->of_vertex[run->bucket_of_vertex[i]];
    }
    if (looks->count == 0) {
        looks->looks[looks->count++] = (plumb_plain_look){{0.6f, 0.6f, 0.6f, 1}, .roughness = 1};
    }
}

void plumb_export_sample(plumb_exporting *self, const plumb_draw *draw,
                         const plumb_instance *instance, plumb_looks *looks)
{
    const plumb_mesh *mesh = draw->mesh;
    const bool first = !looks->of_vertex;
    sums totals[PLUMB_MOST_LOOKS] = {0};
    uint32_t *buckets = PLUMB_NEW(&self->scratch, uint32_t, mesh->vertex_count);
    sampling run = {
        .mesh = mesh,
        .bucket_of_vertex = buckets,
        .buckets = first ? PLUMB_NEW(&self->scratch, sums, mesh->vertex_count) : totals,
        .under_vertex_colors = mesh->colors && plumb_export_shows_vertex_colors(
                                                   &self->shot->frame.materials[draw->material]),
    };
    if (first) {
        looks->of_vertex = PLUMB_NEW(&self->scratch, uint8_t, mesh->vertex_count);
    }
    if (!plumb_export_need(self, buckets) || !plumb_export_need(self, run.buckets) ||
        !plumb_export_need(self, looks->of_vertex)) {
        return;
    }
    if (first) {
        find_faces(mesh, buckets);
    } else {
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            buckets[i] = looks->of_vertex[i];
        }
    }
    observe(self, draw, instance, &run);
    if (first) {
        sort_faces(&run, looks, totals);
    }
    for (int i = 0; i < looks->count; i++) {
        looks->looks[i] = totals[i].of[SAMPLES] ? mean_of(&totals[i]) : looks->looks[i];
    }
    looks->discards |= run.discards;
}
