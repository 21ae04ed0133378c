// The node hierarchy and the scene. Both are walked without recursion, so any depth is safe.
#include "assets/gltf/reader.h"

#include <math.h>

plumb_mat4 plumb_gltf_transform(plumb_vec3 translation, plumb_vec4 rotation, plumb_vec3 scale)
{
    const plumb_vec4 q = rotation;
    const float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    const plumb_vec4 unit =
        length > 0.0f ? (plumb_vec4){q.x / length, q.y / length, q.z / length, q.w / length}
                      : (plumb_vec4){.w = 1.0f};
    return plumb_mat4_from_quaternion(translation, unit, scale);
}

static plumb_mat4 local_transform(gltf_value node)
{
    plumb_vec3 translation = {0.0f, 0.0f, 0.0f};
    plumb_vec4 rotation = {0.0f, 0.0f, 0.0f, 1.0f};
    plumb_vec3 scale = {1.0f, 1.0f, 1.0f};
    plumb_gltf_numbers(plumb_gltf_member(node, "translation"), 3, &translation);
    plumb_gltf_numbers(plumb_gltf_member(node, "rotation"), 4, &rotation);
    plumb_gltf_numbers(plumb_gltf_member(node, "scale"), 3, &scale);
    plumb_mat4 transform = plumb_gltf_transform(translation, rotation, scale);
    plumb_gltf_numbers(plumb_gltf_member(node, "matrix"), 16, &transform);
    return transform;
}

static bool is_finite(const plumb_mat4 *m)
{
    bool finite = true;
    for (const plumb_vec4 *c = m->columns; c < m->columns + PLUMB_COUNT(m->columns); c++) {
        finite &= isfinite(c->x) && isfinite(c->y) && isfinite(c->z) && isfinite(c->w);
    }
    return finite;
}

static void link_children(gltf_reader *reader, gltf_value nodes)
{
    for (size_t parent = 0; parent < plumb_gltf_length(nodes); parent++) {
        const gltf_value children = plumb_gltf_member(plumb_gltf_item(nodes, parent), "children");
        for (size_t i = 0; i < plumb_gltf_length(children); i++) {
            const gltf_value reference = plumb_gltf_item(children, i);
            const gltf_value child = plumb_gltf_follow(reference, nodes);
            gltf_node *node = child.json ? &reader->nodes[plumb_gltf_index(&child)] : NULL;
            if (node && node->parent) {
                GLTF_INVALID(&reference, "nodes[%zu] already has a parent",
                             plumb_gltf_index(&child));
            } else if (node) {
                node->parent = &reader->nodes[parent];
            }
        }
    }
}

typedef void node_visitor(gltf_reader *reader, gltf_value json, gltf_node *node);

// Visits a tree in the file's order, parents first. `stack` has room for every node.
static void walk(gltf_reader *reader, gltf_value nodes, size_t root, size_t *stack,
                 node_visitor *visit)
{
    size_t depth = 0;
    stack[depth++] = root;
    while (depth > 0) {
        const gltf_value node = plumb_gltf_item(nodes, stack[--depth]);
        visit(reader, node, &reader->nodes[plumb_gltf_index(&node)]);
        const gltf_value children = plumb_gltf_member(node, "children");
        for (size_t i = plumb_gltf_length(children); i > 0; i--) {
            stack[depth++] = plumb_gltf_whole(plumb_gltf_item(children, i - 1), 0);
        }
    }
}

static void place_node(gltf_reader *reader, gltf_value json, gltf_node *node)
{
    (void)reader;
    const plumb_mat4 local = local_transform(json);
    node->world = node->parent ? plumb_mat4_mul(&node->parent->world, &local) : local;
    node->placed = true;
    node->hidden =
        !plumb_gltf_bool(
            plumb_gltf_member(plumb_gltf_extension(json, "KHR_node_visibility"), "visible"),
            true) ||
        (node->parent && node->parent->hidden);
    if (!is_finite(&node->world)) {
        GLTF_INVALID(&json, "its transform is too large for a float");
    }
}

static void count_node(gltf_reader *reader, gltf_value json, gltf_node *node)
{
    if (node->met) {
        GLTF_INVALID(&json, "it is in the scene twice");
    }
    node->met = true;
    if (!node->hidden) {
        plumb_gltf_count_parts(reader, json);
    }
}

static void draw_node(gltf_reader *reader, gltf_value json, gltf_node *node)
{
    plumb_gltf_add_camera(reader, json, &node->world);
    if (!node->hidden) {
        plumb_gltf_add_light(reader, json, &node->world);
        plumb_gltf_add_parts(reader, json);
    }
}

static void walk_every_root(gltf_reader *reader, gltf_value nodes, size_t *stack,
                            node_visitor *visit)
{
    for (size_t i = 0; i < plumb_gltf_length(nodes); i++) {
        if (!reader->nodes[i].parent) {
            walk(reader, nodes, i, stack, visit);
        }
    }
}

// With one parent each, the nodes that no root reaches are those in or below a cycle.
static void refuse_cycles(const gltf_reader *reader, gltf_value nodes)
{
    for (size_t i = 0; i < plumb_gltf_length(nodes); i++) {
        if (!reader->nodes[i].placed) {
            const gltf_value node = plumb_gltf_item(nodes, i);
            GLTF_INVALID(&node, "its parents form a cycle");
        }
    }
}

static void walk_scene(gltf_reader *reader, gltf_value nodes, size_t *stack, node_visitor *visit)
{
    const gltf_value scenes = plumb_gltf_member(reader->root, "scenes");
    const gltf_value chosen = plumb_gltf_member(reader->root, "scene");
    if (plumb_gltf_length(scenes) == 0) {
        walk_every_root(reader, nodes, stack, visit);
        return;
    }
    const gltf_value roots = plumb_gltf_member(
        chosen.json ? plumb_gltf_follow(chosen, scenes) : plumb_gltf_item(scenes, 0), "nodes");
    for (size_t i = 0; i < plumb_gltf_length(roots); i++) {
        const gltf_value root = plumb_gltf_follow(plumb_gltf_item(roots, i), nodes);
        if (root.json) {
            walk(reader, nodes, plumb_gltf_index(&root), stack, visit);
        }
    }
}

void plumb_gltf_read_scene(gltf_reader *reader)
{
    const gltf_value nodes = plumb_gltf_member(reader->root, "nodes");
    size_t *stack = GLTF_SCRATCH(reader, size_t, plumb_gltf_length(nodes) + 1);
    if (!stack) {
        return;
    }
    link_children(reader, nodes);
    walk_every_root(reader, nodes, stack, place_node);
    refuse_cycles(reader, nodes);
    walk_scene(reader, nodes, stack, count_node);
    walk_scene(reader, nodes, stack, draw_node);
}
