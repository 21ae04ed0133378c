// An object's `mesh`: a glTF or .pmesh file, a registered shape, or arrays written in the scene.
#include "assets/mesh_file.h"
#include "plumbline/files.h"
#include "scene/binding.h"
#include "scene/keys.h"
#include "scene/lookup.h"

#include <math.h>
#include <string.h>

const plumb_model *plumb_model_of_mesh(plumb_loading *loading, const plumb_node *node,
                                       const char *name, const plumb_mesh *mesh)
{
    plumb_model *model = PLUMB_NEW(&loading->scratch, plumb_model, 1);
    plumb_model_part *part = PLUMB_NEW(&loading->scratch, plumb_model_part, 1);
    if (!model || !part) {
        return plumb_node_need(node, NULL);
    }
    *part = (plumb_model_part){.name = name, .mesh = mesh, .transform = plumb_mat4_identity()};
    *model = (plumb_model){.parts = part, .part_count = 1};
    return model;
}

// `values` is the shape's name or an object that holds it beside the parameters.
static const plumb_model *load_shape(plumb_loading *loading, const plumb_node *values,
                                     const char *name)
{
    const plumb_registry *registry = loading->assets->registry;
    const plumb_shape *shape = plumb_registry_find(registry, PLUMB_ENTRY_SHAPE, name);
    if (!shape) {
        plumb_known known = {.suggestion.typed = name};
        plumb_registry_list(registry, PLUMB_ENTRY_SHAPE, &known);
        plumb_node_unknown(values, "shape (or .gltf or .glb file)", &known);
        return NULL;
    }
    const plumb_binding binding = {
        .loading = loading,
        .table = shape->params,
        .count = shape->param_count,
        .block =
            plumb_node_need(values, plumb_arena_alloc(&loading->scratch, 1, shape->params_size)),
        .linear = true,
    };
    if (!binding.block) {
        return NULL;
    }
    plumb_bind_defaults(&binding);
    PLUMB_EACH_KEY (values, key) {
        const plumb_node *node = PLUMB_AT(values, key);
        const plumb_param *param = strcmp(key, "shape") == 0
                                       ? NULL
                                       : plumb_binding_find(&binding, node, PLUMB_SCOPE_MATERIAL);
        if (param) {
            plumb_bind_value(&binding, param, node);
        }
    }
    const plumb_mesh *mesh = NULL;
    if (plumb_node_ok(values)) {
        plumb_node_check(values, plumb_assets_shape(loading->assets, shape, binding.block, &mesh,
                                                    &values->source->cause));
    }
    return mesh ? plumb_model_of_mesh(loading, values, shape->name, mesh) : NULL;
}

static const plumb_model *load_file(plumb_loading *loading, const plumb_node *node,
                                    const char *name)
{
    const char *path = plumb_load_path(loading, node, name);
    const plumb_model *model = NULL;
    const plumb_mesh *mesh = NULL;
    if (path && !plumb_is_model_path(name)) {
        plumb_node_check(node,
                         plumb_assets_mesh(loading->assets, path, &mesh, &node->source->cause));
        model = mesh ? plumb_model_of_mesh(loading, node, "mesh", mesh) : NULL;
    } else if (path) {
        plumb_node_check(node,
                         plumb_assets_model(loading->assets, path, &model, &node->source->cause));
    }
    return model;
}

static const plumb_model *load_named(plumb_loading *loading, const plumb_node *node,
                                     const char *name)
{
    const plumb_model *model = plumb_cache_find(&loading->named_meshes, name, strlen(name));
    if (!model) {
        const bool is_file =
            plumb_is_model_path(name) || plumb_path_has_extension(name, PLUMB_MESH_FILE_EXTENSION);
        model = is_file ? load_file(loading, node, name) : load_shape(loading, node, name);
        plumb_node_check(node, plumb_cache_add(&loading->named_meshes, name, strlen(name),
                                               (void *)model, &node->source->cause));
    }
    return model;
}

static bool has_one_for_each_vertex(const plumb_node *list, const plumb_mesh *mesh)
{
    if (list->json && plumb_read_list(list) != mesh->vertex_count) {
        plumb_node_fail(list, PLUMB_ERROR_INPUT,
                        "expected %u items, one for each position, found %zu", mesh->vertex_count,
                        json_array_size(list->json));
    }
    return list->json && plumb_node_ok(list);
}

static void read_vectors(const plumb_node *list, const plumb_mesh *mesh, void *out, size_t size)
{
    const bool given = has_one_for_each_vertex(list, mesh);
    for (size_t i = 0; given && i < mesh->vertex_count; i++) {
        float vector[4] = {0};
        plumb_read_floats(PLUMB_ITEM(list, i), vector, size / sizeof(float));
        memcpy((char *)out + i * size, vector, size);
    }
}

// Godot keeps a vertex's colour in 8 bits, rounded down.
static float to_8_bits(float channel)
{
    const float level = floorf(channel * 255);
    if (level < 0) {
        return 0;
    }
    return level > 255 ? 1 : level / 255;
}

static void read_colors(const plumb_node *list, plumb_mesh *mesh)
{
    const bool given = has_one_for_each_vertex(list, mesh);
    for (size_t i = 0; given && i < mesh->vertex_count; i++) {
        const plumb_vec4 c = plumb_read_color(PLUMB_ITEM(list, i), false, (plumb_vec4){0});
        mesh->colors[i] =
            (plumb_vec4){to_8_bits(c.x), to_8_bits(c.y), to_8_bits(c.z), to_8_bits(c.w)};
    }
}

static plumb_mesh *create_inline(plumb_shot *shot, const plumb_node *node)
{
    static const struct {
        const char *key;
        unsigned flag;
    } optional[] = {{"normals", PLUMB_MESH_NORMALS},
                    {"tangents", PLUMB_MESH_TANGENTS},
                    {"colors", PLUMB_MESH_COLORS},
                    {"uvs", PLUMB_MESH_UVS},
                    {"uv2s", PLUMB_MESH_UV2S}};
    unsigned arrays = 0;
    for (size_t i = 0; i < PLUMB_COUNT(optional); i++) {
        arrays |= json_object_get(node->json, optional[i].key) ? optional[i].flag : 0;
    }
    const int corners = 1 + plumb_read_choice(PLUMB_AT(node, "topology"), plumb_topology_names,
                                              PLUMB_TRIANGLES - 1);
    const plumb_node *positions = PLUMB_AT(node, "positions");
    const plumb_node *indices = PLUMB_AT(node, "indices");
    const plumb_node *order = indices->json ? indices : positions;
    const size_t vertex_count = plumb_read_list(positions);
    const size_t index_count = plumb_read_list(order);
    if (plumb_node_require(positions) && (index_count % corners || !vertex_count)) {
        plumb_node_fail(vertex_count ? order : positions, PLUMB_ERROR_INPUT,
                        "%zu items do not make %s", vertex_count ? index_count : 0,
                        plumb_topology_names[corners - 1]);
    }
    plumb_mesh **mesh = plumb_node_need(node, PLUMB_APPEND(&shot->arena, &shot->inline_meshes));
    return mesh && plumb_node_ok(node) &&
                   plumb_node_check(node,
                                    plumb_mesh_create((plumb_topology)corners,
                                                      (uint32_t)vertex_count, (uint32_t)index_count,
                                                      arrays, mesh, &node->source->cause))
               ? *mesh
               : NULL;
}

static const plumb_model *load_inline(plumb_loading *loading, const plumb_node *node)
{
    plumb_mesh *mesh =
        plumb_read_object(node, plumb_inline_mesh_keys) ? create_inline(loading->shot, node) : NULL;
    if (!mesh) {
        return NULL;
    }
    read_vectors(PLUMB_AT(node, "positions"), mesh, mesh->positions, sizeof(plumb_vec3));
    read_vectors(PLUMB_AT(node, "normals"), mesh, mesh->normals, sizeof(plumb_vec3));
    read_vectors(PLUMB_AT(node, "tangents"), mesh, mesh->tangents, sizeof(plumb_vec4));
    read_vectors(PLUMB_AT(node, "uvs"), mesh, mesh->uvs, sizeof(plumb_vec2));
    read_vectors(PLUMB_AT(node, "uv2s"), mesh, mesh->uv2s, sizeof(plumb_vec2));
    read_colors(PLUMB_AT(node, "colors"), mesh);
    const plumb_node *indices = PLUMB_AT(node, "indices");
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        mesh->indices[i] =
            (uint32_t)plumb_read_integer(PLUMB_ITEM(indices, i), 0, mesh->vertex_count - 1, i);
    }
    plumb_mesh_update_bounds(mesh);
    return plumb_model_of_mesh(loading, node, "mesh", mesh);
}

const plumb_model *plumb_load_mesh(plumb_loading *loading, const plumb_node *node)
{
    const plumb_model *model = NULL;
    const plumb_node *shape = PLUMB_AT(node, "shape");
    if (json_is_string(node->json)) {
        model = load_named(loading, node, json_string_value(node->json));
    } else if (shape->json) {
        model = load_shape(loading, node, plumb_read_string(shape, ""));
    } else if (json_is_object(node->json)) {
        model = load_inline(loading, node);
    } else {
        plumb_node_expected(node, "a glTF path, a shape's name or an object");
    }
    return plumb_node_ok(node) ? model : NULL;
}

// The model is shared with later shots, so this must err towards yes: otherwise a picture could
// depend on the shots before it.
static bool may_read_tangents(const plumb_material *material)
{
    const plumb_render_state *state = &material->prepared.state;
    const uint32_t tangent_space =
        PLUMB_WRITES_NORMAL_MAP | PLUMB_WRITES_BENT_NORMAL_MAP | PLUMB_WRITES_ANISOTROPY;
    return (state->reads & PLUMB_READS_TANGENT) || (state->writes & tangent_space) ||
           !material->prepared.skips_vertex;
}

void plumb_add_tangents(plumb_loading *loading)
{
    const plumb_node *root = loading->root;
    for (size_t i = 0; i < loading->model_uses.count && plumb_node_ok(root); i++) {
        const plumb_model_use *use = &loading->model_uses.items[i];
        if (may_read_tangents(&loading->shot->materials.items[use->material])) {
            plumb_node_check(
                root, plumb_model_add_tangents((plumb_model *)use->model, &root->source->cause));
        }
    }
}
