// Morph targets at their default weights, and skins with their joints where the nodes stand.
#include "assets/gltf/reader.h"

#include <stdio.h>
#include <stdlib.h>

static void read_joints(gltf_reader *reader, gltf_value skin, const plumb_mat4 *to_node,
                        gltf_pose *pose)
{
    const gltf_value joints = plumb_gltf_required(skin, "joints");
    const uint32_t count = (uint32_t)plumb_gltf_length(joints);
    plumb_mat4 *matrices = GLTF_SCRATCH(reader, plumb_mat4, count + 1);
    if (!matrices) {
        return;
    }
    const gltf_selection all = {.available = count, .count = count};
    const bool bound = plumb_gltf_read_floats(
        reader, plumb_gltf_member(skin, "inverseBindMatrices"), &all, GLTF_INTO(matrices, 16, 16));
    for (uint32_t i = 0; i < count; i++) {
        const gltf_value joint = plumb_gltf_lookup(reader, plumb_gltf_item(joints, i), "nodes");
        if (joint.json) {
            const plumb_mat4 placed =
                plumb_mat4_mul(to_node, &reader->nodes[plumb_gltf_index(&joint)].world);
            matrices[i] = bound ? plumb_mat4_mul(&placed, &matrices[i]) : placed;
        }
    }
    pose->joints = matrices;
    pose->joint_count = count;
}

gltf_pose plumb_gltf_pose(gltf_reader *reader, gltf_value node, gltf_value mesh,
                          plumb_mat4 *transform)
{
    const gltf_value own_weights = plumb_gltf_member(node, "weights");
    gltf_pose pose = {.weights =
                          own_weights.json ? own_weights : plumb_gltf_member(mesh, "weights")};
    const gltf_value skin = plumb_gltf_lookup(reader, plumb_gltf_member(node, "skin"), "skins");
    if (skin.json) {
        // Joints alone place a skinned mesh. Its node is undone here and applied again in drawing,
        // so that shaders see the node's space and a mirrored node still swaps the sides.
        const plumb_mat3 basis = plumb_mat4_basis(transform);
        if (plumb_mat3_determinant(&basis) == 0.0f) {
            *transform = plumb_mat4_identity();
        }
        const plumb_mat4 to_node = plumb_mat4_inverse(transform);
        read_joints(reader, skin, &to_node, &pose);
    }
    return pose;
}

// Adds `weight` times the first `count` floats at `terms` to those at `sums`.
static void add_weighted(void *sums, const void *terms, size_t count, float weight)
{
    float *sum = sums;
    const float *term = terms;
    for (size_t i = 0; i < count; i++) {
        sum[i] += weight * term[i];
    }
}

static void add_target(gltf_reader *reader, gltf_value target, float weight,
                       const gltf_selection *selection, plumb_mesh *mesh)
{
    plumb_vec4 *offsets = plumb_gltf_allocated(&target, calloc(selection->count, sizeof *offsets));
    const gltf_named_destination arrays[] = GLTF_MORPHABLE_ARRAYS(mesh, 3);
    for (size_t a = 0; offsets && a < PLUMB_COUNT(arrays); a++) {
        const gltf_destination to = arrays[a].to;
        const int components =
            plumb_gltf_read_floats(reader, plumb_gltf_member(target, arrays[a].name), selection,
                                   GLTF_INTO(offsets, to.least, to.most));
        for (uint32_t i = 0; to.array && components && i < selection->count; i++) {
            add_weighted((char *)to.array + i * to.stride_bytes, &offsets[i], components, weight);
        }
    }
    free(offsets);
}

static void morph(gltf_reader *reader, gltf_value primitive, gltf_value weights,
                  const gltf_selection *selection, plumb_mesh *mesh)
{
    const gltf_value targets = plumb_gltf_member(primitive, "targets");
    for (size_t i = 0; i < plumb_gltf_length(targets) && i < plumb_gltf_length(weights); i++) {
        const float weight = plumb_gltf_number(plumb_gltf_item(weights, i), 0.0f);
        if (weight != 0.0f) {
            add_target(reader, plumb_gltf_item(targets, i), weight, selection, mesh);
        }
    }
}

// All that pulls on one vertex.
typedef struct influence {
    float joints[4], weights[4]; // of the set being read
    plumb_mat4 sum;
    float total_weight;
} influence;

static void add_joints(const gltf_value *where, const gltf_pose *pose, influence *pull)
{
    for (size_t k = 0; k < PLUMB_COUNT(pull->joints); k++) {
        const float joint = pull->joints[k];
        if (pull->weights[k] == 0.0f) {
            continue;
        }
        if (joint < 0.0f || joint >= (float)pose->joint_count) {
            GLTF_INVALID(where, "a vertex names a joint past the skin's %zu", pose->joint_count);
            return;
        }
        add_weighted(&pull->sum, &pose->joints[(size_t)joint], 16, pull->weights[k]);
        pull->total_weight += pull->weights[k];
    }
}

// Returns false if the primitive has no such set.
static bool add_joint_set(gltf_reader *reader, gltf_value attributes, int set,
                          const gltf_pose *pose, const gltf_selection *selection, influence *pulls)
{
    char joints_name[32];
    char weights_name[32];
    snprintf(joints_name, sizeof joints_name, "JOINTS_%d", set);
    snprintf(weights_name, sizeof weights_name, "WEIGHTS_%d", set);
    const gltf_value joints = plumb_gltf_member(attributes, joints_name);
    if (!plumb_gltf_read_floats(reader, joints, selection,
                                (gltf_destination){pulls->joints, sizeof *pulls, 4, 4})) {
        return false;
    }
    plumb_gltf_read_floats(reader, plumb_gltf_required(attributes, weights_name), selection,
                           (gltf_destination){pulls->weights, sizeof *pulls, 4, 4});
    for (uint32_t i = 0; i < selection->count; i++) {
        add_joints(&joints, pose, &pulls[i]);
    }
    return true;
}

// As in Godot, weights are scaled to sum to 1, and directions take the plain 3x3.
static void move_vertex(plumb_mesh *mesh, uint32_t i, const influence *pull)
{
    const plumb_mat3 basis = plumb_mat4_basis(&pull->sum);
    mesh->positions[i] = plumb_vec3_scale(plumb_mat4_point(&pull->sum, mesh->positions[i]),
                                          1.0f / pull->total_weight);
    if (mesh->normals) {
        mesh->normals[i] = plumb_mat3_vector(&basis, mesh->normals[i]);
    }
    if (mesh->tangents) {
        const plumb_vec3 tangent = plumb_mat3_vector(&basis, plumb_vec4_xyz(mesh->tangents[i]));
        mesh->tangents[i] = (plumb_vec4){tangent.x, tangent.y, tangent.z, mesh->tangents[i].w};
    }
}

static void skin(gltf_reader *reader, gltf_value attributes, const gltf_pose *pose,
                 const gltf_selection *selection, plumb_mesh *mesh)
{
    influence *pulls = plumb_gltf_allocated(&attributes, calloc(selection->count, sizeof *pulls));
    if (!pulls) {
        return;
    }
    int set = 0;
    while (add_joint_set(reader, attributes, set, pose, selection, pulls)) {
        set++;
    }
    for (uint32_t i = 0; i < selection->count; i++) {
        if (pulls[i].total_weight > 0.0f) {
            move_vertex(mesh, i, &pulls[i]);
        }
    }
    free(pulls);
}

void plumb_gltf_apply_pose(gltf_reader *reader, gltf_value primitive, const gltf_pose *pose,
                           const gltf_selection *selection, plumb_mesh *mesh)
{
    morph(reader, primitive, pose->weights, selection, mesh);
    if (pose->joints) {
        mesh->skinned = true;
        skin(reader, plumb_gltf_member(primitive, "attributes"), pose, selection, mesh);
    }
}
