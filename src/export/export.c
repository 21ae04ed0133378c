// Draws as nodes. An instance is a node too, which shares its mesh with the others: Godot's
// importer knows no extension for instancing.
#include "base/built_in.h"
#include "base/float_mode.h"
#include "export/exporting.h"
#include "plumbline/version.h"
#include "scene/lookup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    // Further colours among the instances of one draw keep the last of these.
    MOST_SAMPLED_COLORS = 256,
    NO_MESH = -1,
};

typedef struct draw_writer {
    plumb_exporting *exporting;
    const plumb_draw *draw;
    const plumb_material *material;
    const plumb_cutter *cutter; // or NULL
    plumb_looks looks;          // unless the material is the standard one
    int sampled_colors;
    bool looks_vary; // between the instances that were sampled
    // Meshes and their lists of primitives, by all that they depend on.
    plumb_cache meshes, shapes;
} draw_writer;

// What an instance does to its mesh's vertices. Zero its padding, since it serves as a key.
typedef struct shape_key {
    plumb_cut cuts[PLUMB_MOST_CUTS];
    int cut_count;
    int32_t sheared;  // no node can hold its transform, so the vertices do
    plumb_mat4 shear; // or zeros
} shape_key;

static void release_json(void *json)
{
    json_decref(json);
}

static json_t *remember(plumb_exporting *self, plumb_cache *cache, const void *key, size_t size,
                        json_t *json)
{
    cache->destroy = release_json;
    const bool kept = plumb_export_need(self, json);
    if (!kept) {
        json_decref(json);
    }
    return kept && plumb_export_check(self, plumb_cache_add(cache, key, size, json, self->err))
               ? json
               : NULL;
}

// ---- Meshes

// A primitive for each look, with the look's number where its material will be.
static json_t *make_primitives(const draw_writer *self, const shape_key *shape)
{
    plumb_exporting *exporting = self->exporting;
    const plumb_mesh *source = self->draw->mesh;
    plumb_export_mesh mesh =
        plumb_export_copy_mesh(exporting, source, shape->cuts, shape->cut_count);
    bool reversed = self->material->prepared.state.cull == PLUMB_CULL_FRONT;
    if (shape->sheared) {
        const plumb_mat3 basis = plumb_mat4_basis(&shape->shear);
        reversed ^= plumb_mat3_determinant(&basis) < 0;
        plumb_export_move_mesh(&mesh, &shape->shear);
    }
    json_t *attributes = plumb_export_attributes(exporting, self->draw, &mesh,
                                                 plumb_export_shows_vertex_colors(self->material));
    const int mode = source->topology == PLUMB_TRIANGLES ? 4 : (int)source->topology - 1;
    json_t *primitives = json_array();
    for (int look = 0; attributes && look < (self->looks.count ? self->looks.count : 1); look++) {
        const int indices =
            plumb_export_indices(exporting, &mesh, self->looks.of_vertex, look, reversed);
        if (indices >= 0) {
            primitives = plumb_json_append(primitives, json_pack("{sO si si si}", "attributes",
                                                                 attributes, "indices", indices,
                                                                 "mode", mode, "material", look));
        }
    }
    json_decref(attributes);
    return primitives;
}

static json_t *tinted_standard(const draw_writer *self, plumb_vec4 color)
{
    plumb_exporting *exporting = self->exporting;
    const plumb_mesh *mesh = self->draw->mesh;
    const uint32_t key[] = {self->draw->material, !mesh->uvs, !mesh->uv2s,
                            mesh->normals && mesh->tangents};
    const json_t *plain = plumb_cache_find(&exporting->standards, key, sizeof key);
    plain = plain ? plain
                  : remember(exporting, &exporting->standards, key, sizeof key,
                             plumb_export_standard(exporting, self->draw));
    json_t *material = json_deep_copy(plain);
    if (plumb_export_shows_vertex_colors(self->material)) {
        plumb_export_tint(material, color);
    }
    return material;
}

static void sample(draw_writer *self, const plumb_instance *instance)
{
    if (self->sampled_colors < (self->cutter ? 1 : MOST_SAMPLED_COLORS)) {
        const plumb_looks before = self->looks;
        plumb_export_sample(self->exporting, self->draw, instance, &self->looks);
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): rounded
        const bool same = memcmp(before.looks, self->looks.looks, sizeof before.looks) == 0;
        self->looks_vary |= self->sampled_colors++ > 0 && !same;
    } else if (self->looks_vary) {
        plumb_export_lose(self->exporting, self->draw,
                          "its instances have too many colours, so the later ones share one");
    }
}

static int add_mesh(draw_writer *self, const plumb_instance *instance, const shape_key *shape)
{
    plumb_exporting *exporting = self->exporting;
    const bool standard = plumb_export_is_standard(self->material);
    if (!standard) {
        sample(self, instance);
    }
    const json_t *shared = plumb_cache_find(&self->shapes, shape, sizeof *shape);
    shared = shared ? shared
                    : remember(exporting, &self->shapes, shape, sizeof *shape,
                               make_primitives(self, shape));
    if (json_array_size(shared) == 0) {
        return NO_MESH;
    }
    json_t *primitives = json_deep_copy(shared);
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        json_t *slot = json_object_get(json_array_get(primitives, i), "material");
        json_t *material = standard
                               ? tinted_standard(self, instance->color)
                               : plumb_export_plain(exporting, self->draw,
                                                    &self->looks.looks[json_integer_value(slot)]);
        json_integer_set(slot, plumb_export_add_once(exporting, "materials", material));
    }
    return plumb_export_add_once(
        exporting, "meshes",
        json_pack("{so so}", "name", plumb_json_text(self->draw->name), "primitives", primitives));
}

// The built-in shaders only move patterns by it, and a mesh for each shift would be waste.
static bool may_color_by_custom(const plumb_shader *shader)
{
    return !shader->original || !plumb_path_is_built_in(shader->original);
}

static int mesh_for(draw_writer *self, const plumb_instance *instance, const plumb_mat4 *shear)
{
    struct {
        shape_key shape;
        plumb_vec4 color, custom;
    } key = {.color = instance->color};
    if (may_color_by_custom(self->material->named_shader)) {
        key.custom = instance->custom;
    }
    if (shear) {
        key.shape.sheared = true;
        key.shape.shear = *shear;
    }
    if (self->cutter) {
        key.shape.cut_count = self->cutter->cuts(instance->color, instance->custom, key.shape.cuts);
        self->exporting->holes += (size_t)key.shape.cut_count;
    }
    const json_t *known = plumb_cache_find(&self->meshes, &key, sizeof key);
    known = known ? known
                  : remember(self->exporting, &self->meshes, &key, sizeof key,
                             json_integer(add_mesh(self, instance, &key.shape)));
    return known ? (int)json_integer_value(known) : NO_MESH;
}

// ---- Nodes

// Shepperd's method, which divides by the largest of the four components.
static plumb_vec4 quaternion_of(plumb_vec3 x, plumb_vec3 y, plumb_vec3 z)
{
    const plumb_vec4 rows[] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    const float diagonal[] = {rows[0].x, rows[1].y, rows[2].z, rows[3].w};
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = diagonal[i] > diagonal[best] ? i : best;
    }
    const plumb_vec4 q = rows[best];
    const float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (plumb_vec4){q.x / length, q.y / length, q.z / length, q.w / length};
}

// Gives false, and sets nothing, if the transform shears or flattens.
static bool set_placement(plumb_exporting *self, json_t *node, const plumb_mat4 *transform)
{
    const plumb_mat3 basis = plumb_mat4_basis(transform);
    const float hand = plumb_mat3_determinant(&basis) < 0 ? -1 : 1;
    const plumb_vec3 x = plumb_vec3_scale(plumb_vec3_normalize(basis.columns[0]), hand);
    const plumb_vec3 y = plumb_vec3_normalize(basis.columns[1]);
    const plumb_vec3 z = plumb_vec3_normalize(basis.columns[2]);
    const plumb_vec3 position = plumb_vec4_xyz(transform->columns[3]);
    const float skew = plumb_vec3_length(plumb_vec3_sub(plumb_vec3_cross(x, y), z)) +
                       fabsf(plumb_vec3_dot(x, y)) + fabsf(plumb_vec3_length(z) - 1);
    if (!(skew < 1e-5f) || !isfinite(position.x + position.y + position.z)) {
        return false;
    }
    const plumb_vec3 scale = {hand * plumb_vec3_length(basis.columns[0]),
                              plumb_vec3_length(basis.columns[1]),
                              plumb_vec3_length(basis.columns[2])};
    plumb_export_set(self, node, "translation", plumb_json_vec3(position));
    plumb_export_set(self, node, "rotation", plumb_json_vec4(quaternion_of(x, y, z)));
    plumb_export_set(self, node, "scale", plumb_json_vec3(scale));
    return true;
}

static int add_instance(draw_writer *self, const plumb_instance *instance)
{
    plumb_exporting *exporting = self->exporting;
    json_t *node = json_pack("{so}", "name", plumb_json_text(self->draw->name));
    const plumb_mat4 transform = plumb_mat4_mul(&self->draw->transform, &instance->transform);
    const bool placed = set_placement(exporting, node, &transform);
    const int mesh = mesh_for(self, instance, placed ? NULL : &transform);
    if (mesh != NO_MESH) {
        plumb_export_set(exporting, node, "mesh", json_integer(mesh));
    }
    if (self->draw->instances) {
        plumb_export_set(exporting, node, "extras",
                         json_pack("{so so}", "color", plumb_json_vec4(instance->color), "custom",
                                   plumb_json_vec4(instance->custom)));
    }
    return plumb_export_add(exporting, "nodes", node);
}

static int add_batch(draw_writer *self)
{
    const plumb_draw *draw = self->draw;
    json_t *children = json_array();
    for (size_t i = 0; i < draw->instance_count && self->exporting->status == PLUMB_OK; i++) {
        children =
            plumb_json_append(children, json_integer(add_instance(self, &draw->instances[i])));
    }
    return plumb_export_add(
        self->exporting, "nodes",
        json_pack("{so so}", "name", plumb_json_text(draw->name), "children", children));
}

static int add_draw(plumb_exporting *self, const plumb_draw *draw)
{
    draw_writer writer = {self, draw, &self->shot->frame.materials[draw->material], .cutter = NULL};
    writer.cutter = plumb_registry_find(self->context->assets.registry, PLUMB_ENTRY_CUTTER,
                                        writer.material->named_shader->name);
    const plumb_instance itself = {plumb_mat4_identity(), .color = {1, 1, 1, 1}};
    const int node = draw->instances ? add_batch(&writer) : add_instance(&writer, &itself);
    if (writer.looks.discards && !writer.cutter) {
        plumb_export_lose(self, draw, "the holes that its shader cuts are closed");
    }
    const uint32_t moves = PLUMB_WRITES_VERTEX | PLUMB_WRITES_POSITION | PLUMB_WRITES_MODELVIEW;
    if (writer.material->prepared.state.writes & moves) {
        plumb_export_lose(self, draw, "its vertices stay where they were before its shader");
    }
    plumb_cache_free(&writer.meshes);
    plumb_cache_free(&writer.shapes);
    plumb_arena_reset(&self->scratch);
    return node;
}

static bool is_same_surface(const plumb_draw *a, const plumb_draw *b)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): a copy
    const bool together = memcmp(&a->transform, &b->transform, sizeof a->transform) == 0;
    return together && a->name == b->name && a->mesh == b->mesh && a->instances == b->instances;
}

static json_t *add_draws(plumb_exporting *self)
{
    const plumb_frame *frame = &self->shot->frame;
    const char *backdrop = self->shot->generation.backdrop;
    json_t *roots = json_array();
    for (size_t i = 0; i < frame->draw_count && self->status == PLUMB_OK; i++) {
        const plumb_draw *draw = &frame->draws[i];
        if (i > 0 && is_same_surface(draw, draw - 1)) {
            plumb_export_lose(self, draw, "its next_pass is left out");
        } else if (backdrop && strcmp(draw->name, backdrop) == 0) {
            plumb_export_lose(self, draw, "it is left out, as it is only a backdrop");
        } else if (draw->casting == PLUMB_CAST_SHADOWS_ONLY) {
            plumb_export_lose(self, draw, "it is left out, as it only casts a shadow");
        } else {
            roots = plumb_json_append(roots, json_integer(add_draw(self, draw)));
        }
    }
    return roots;
}

static json_t *make_report(const plumb_exporting *self, const char *path)
{
    json_t *lost = json_array();
    const char *object = NULL, *what = NULL;
    json_t *losses = NULL, *nothing = NULL;
    json_object_foreach(self->lost, object, losses)
    {
        json_object_foreach(losses, what, nothing)
        {
            lost = plumb_json_append(
                lost, json_pack("{so ss}", "object", plumb_json_text(object), "what", what));
        }
    }
    if (self->shot->frame.decal_count) {
        lost =
            plumb_json_append(lost, json_pack("{sn ss}", "object", "what", "decals are left out"));
    }
    json_t *report = json_pack("{so sI so}", "output", plumb_json_text(path), "holes",
                               (json_int_t)self->holes, "lost", lost);
    static const char *const lists[] = {"nodes", "meshes", "materials"};
    for (size_t i = 0; i < PLUMB_COUNT(lists) && report; i++) {
        const size_t count = json_array_size(json_object_get(self->gltf, lists[i]));
        if (json_object_set_new(report, lists[i], json_integer((json_int_t)count)) != 0) {
            json_decref(report);
            report = NULL;
        }
    }
    return report;
}

static void export_shot(plumb_exporting *self, const char *path)
{
    plumb_subject subject;
    plumb_export_check(self, plumb_shot_subject(self->context, self->shot, (plumb_region){0},
                                                &subject, self->err));
    plumb_export_add(self, "scenes", json_pack("{so}", "nodes", add_draws(self)));
    if (self->status == PLUMB_OK && !json_object_get(self->gltf, "meshes")) {
        self->status = PLUMB_FAIL(self->err, PLUMB_ERROR_INPUT, "there is no object to export");
    }
    self->status = plumb_shot_blame(self->shot, self->status, self->err);
    if (self->status == PLUMB_OK) {
        plumb_export_write(self, path);
    }
}

plumb_status plumb_shot_export(plumb_context *context, const plumb_shot *shot, const char *path,
                               json_t **report, plumb_error *err)
{
    plumb_exporting self = {
        .context = context,
        .shot = shot,
        .err = err,
        .gltf = json_pack("{s{ss ss} si}", "asset", "version", "2.0", "generator",
                          "Plumbline " PLUMB_VERSION, "scene", 0),
        .indices = json_object(),
        .lost = json_object(),
    };
    const fenv_t callers = plumb_float_mode_enter();
    export_shot(&self, path);
    plumb_float_mode_leave(&callers);
    *report = self.status == PLUMB_OK ? make_report(&self, path) : NULL;
    plumb_export_need(&self, *report);
    json_decref(self.gltf);
    json_decref(self.indices);
    json_decref(self.lost);
    free(self.binary);
    plumb_cache_free(&self.standards);
    plumb_arena_free(&self.scratch);
    return self.status;
}
