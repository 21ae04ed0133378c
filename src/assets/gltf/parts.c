// A node's mesh as parts of the model, with its instances.
#include "assets/gltf/reader.h"

#include <math.h>

static const plumb_mesh **read_primitives(gltf_reader *reader, gltf_value primitives,
                                          const gltf_pose *pose)
{
    const plumb_mesh **meshes =
        GLTF_SCRATCH(reader, const plumb_mesh *, plumb_gltf_length(primitives) + 1);
    for (size_t i = 0; meshes && i < plumb_gltf_length(primitives); i++) {
        meshes[i] = plumb_gltf_primitive(reader, plumb_gltf_item(primitives, i), pose);
    }
    return meshes;
}

// What every part of one node starts from.
typedef struct node_parts {
    gltf_value primitives;
    const plumb_mesh **meshes;
    plumb_model_part common;
} node_parts;

static unsigned material_variant(const plumb_model_part *part)
{
    const plumb_mat3 basis = plumb_mat4_basis(&part->transform);
    return (part->mesh->colors ? GLTF_WITH_COLORS : 0) |
           (part->mesh->normals ? 0 : GLTF_WITHOUT_NORMALS) |
           (plumb_mat3_determinant(&basis) < 0.0f ? GLTF_MIRRORED : 0);
}

static void check_part_count(const gltf_value *where, size_t count)
{
    if (count > GLTF_MAX_PARTS) {
        plumb_gltf_fail(where, PLUMB_ERROR_LIMIT, "the scene is past the limit of %u primitives",
                        GLTF_MAX_PARTS);
    }
}

static void add_primitives(gltf_reader *reader, const node_parts *parts)
{
    check_part_count(&parts->primitives,
                     reader->model->parts.count + plumb_gltf_length(parts->primitives));
    for (size_t i = 0; i < plumb_gltf_length(parts->primitives); i++) {
        plumb_model_part *part = parts->meshes[i] ? GLTF_APPEND(reader, parts) : NULL;
        if (part) {
            *part = parts->common;
            part->mesh = parts->meshes[i];
            part->material = plumb_gltf_material(
                reader, plumb_gltf_member(plumb_gltf_item(parts->primitives, i), "material"),
                material_variant(part));
        }
    }
}

typedef struct placement {
    plumb_vec3 translation;
    plumb_vec4 rotation;
    plumb_vec3 scale;
} placement;

// The instances of EXT_mesh_gpu_instancing. NULL if `attributes` places none.
static placement *read_placements(gltf_reader *reader, gltf_value attributes, uint32_t *count)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    gltf_selection all = {0};
    for (size_t i = 0; i < PLUMB_COUNT(names); i++) {
        const gltf_accessor *accessor =
            plumb_gltf_accessor(reader, plumb_gltf_member(attributes, names[i]), 1, 4);
        all.count = accessor && accessor->count > all.count ? accessor->count : all.count;
    }
    *count = all.available = all.count;
    reader->instance_count += all.count;
    if (reader->instance_count > GLTF_MAX_PARTS) {
        plumb_gltf_fail(&attributes, PLUMB_ERROR_LIMIT,
                        "the scene is past the limit of %u instances", GLTF_MAX_PARTS);
    }
    placement *list = all.count && !plumb_gltf_failed(&attributes)
                          ? GLTF_SCRATCH(reader, placement, all.count)
                          : NULL;
    if (!list) {
        return NULL;
    }
    for (uint32_t i = 0; i < all.count; i++) {
        list[i] = (placement){.rotation.w = 1.0f, .scale = {1.0f, 1.0f, 1.0f}};
    }
    const gltf_destination fields[] = {{&list->translation, sizeof *list, 3, 3},
                                       {&list->rotation, sizeof *list, 4, 4},
                                       {&list->scale, sizeof *list, 3, 3}};
    for (size_t i = 0; i < PLUMB_COUNT(names); i++) {
        plumb_gltf_read_floats(reader, plumb_gltf_member(attributes, names[i]), &all, fields[i]);
    }
    return list;
}

// Godot's instances swap no sides and correct no normals, so only these look right as instances.
static bool is_evenly_scaled(plumb_vec3 scale)
{
    const float slack = 1e-3f * scale.x;
    return fabsf(scale.y - scale.x) <= slack && fabsf(scale.z - scale.x) <= slack;
}

static void add_instanced(gltf_reader *reader, node_parts *parts, const placement *placements,
                          uint32_t count)
{
    plumb_instance *instances = GLTF_KEPT(reader, plumb_instance, count);
    uint32_t instance_count = 0;
    for (uint32_t i = 0; instances && i < count; i++) {
        const placement *at = &placements[i];
        const plumb_mat4 transform = plumb_gltf_transform(at->translation, at->rotation, at->scale);
        if (is_evenly_scaled(at->scale)) {
            instances[instance_count++] =
                (plumb_instance){.transform = transform, .color = {1.0f, 1.0f, 1.0f, 1.0f}};
        } else {
            node_parts alone = *parts;
            alone.common.transform = plumb_mat4_mul(&parts->common.transform, &transform);
            add_primitives(reader, &alone);
        }
    }
    if (instance_count > 0) {
        parts->common.instances = instances;
        parts->common.instance_count = instance_count;
        add_primitives(reader, parts);
    }
}

// Other nodes share their mesh's vertices.
static bool has_own_pose(gltf_value node)
{
    return plumb_gltf_member(node, "skin").json || plumb_gltf_member(node, "weights").json;
}

void plumb_gltf_count_parts(gltf_reader *reader, gltf_value node)
{
    const gltf_value mesh = plumb_gltf_lookup(reader, plumb_gltf_member(node, "mesh"), "meshes");
    if (!mesh.json) {
        return;
    }
    if (!has_own_pose(node)) {
        gltf_shared_mesh *shared = &reader->meshes[plumb_gltf_index(&mesh)];
        if (shared->counted) {
            return;
        }
        shared->counted = true;
    }
    const gltf_value primitives = plumb_gltf_required(mesh, "primitives");
    for (size_t i = 0; i < plumb_gltf_length(primitives); i++) {
        reader->primitive_count +=
            plumb_gltf_count_primitive(reader, plumb_gltf_item(primitives, i));
    }
    check_part_count(&primitives, reader->primitive_count);
}

void plumb_gltf_add_parts(gltf_reader *reader, gltf_value node)
{
    const gltf_value mesh = plumb_gltf_lookup(reader, plumb_gltf_member(node, "mesh"), "meshes");
    if (!mesh.json) {
        return;
    }
    node_parts parts = {.primitives = plumb_gltf_required(mesh, "primitives")};
    parts.common.name = plumb_gltf_name(reader, node, "node");
    parts.common.node = plumb_gltf_index(&node);
    parts.common.transform = reader->nodes[parts.common.node].world;

    const gltf_pose pose = plumb_gltf_pose(reader, node, mesh, &parts.common.transform);
    const plumb_mesh ***shared = &reader->meshes[plumb_gltf_index(&mesh)].primitives;
    const bool own_pose = has_own_pose(node);
    parts.meshes =
        own_pose || !*shared ? read_primitives(reader, parts.primitives, &pose) : *shared;
    *shared = own_pose ? *shared : parts.meshes;
    if (!parts.meshes) {
        return;
    }

    uint32_t count = 0;
    const placement *placements = read_placements(
        reader,
        plumb_gltf_member(plumb_gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes"),
        &count);
    if (placements) {
        add_instanced(reader, &parts, placements, count);
    } else {
        add_primitives(reader, &parts);
    }
}
