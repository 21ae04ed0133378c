// Tangents for a mesh that has none, by Mikkelsen's method, as Godot's import makes them: the mean
// of the triangles' UV directions around each vertex, weighted by their angles there. Vertices that
// are alike count as one, and triangles with mirrored UVs are averaged apart.
#include "assets/gltf/reader.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct uv_axes {
    plumb_vec3 u, v;
} uv_axes;

typedef struct tangent_vertex {
    uv_axes sums[2];   // from plain and from mirrored triangles
    uint32_t welded;   // the first vertex that is like this one, which holds the sums
    uint32_t mirrored; // which sum it takes: no vertex is split, so its last triangle decides
} tangent_vertex;

typedef struct weld_key {
    uint32_t words[8];
} weld_key;

static weld_key key_of(const plumb_mesh *mesh, const plumb_vec2 *uvs, uint32_t i)
{
    const plumb_vec3 p = mesh->positions[i];
    const plumb_vec3 n = mesh->normals[i];
    // Adding zero turns -0 into 0.
    const float values[] = {p.x + 0.0f, p.y + 0.0f, p.z + 0.0f,      n.x + 0.0f,
                            n.y + 0.0f, n.z + 0.0f, uvs[i].x + 0.0f, uvs[i].y + 0.0f};
    weld_key key;
    memcpy(key.words, values, sizeof key.words);
    return key;
}

static size_t hash_of(const weld_key *key)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < PLUMB_COUNT(key->words); i++) {
        hash = (hash ^ hash >> 32 ^ key->words[i]) * 0x9e3779b97f4a7c15U;
    }
    return (size_t)(hash >> 32);
}

static bool weld(const plumb_mesh *mesh, const plumb_vec2 *uvs, tangent_vertex *vertices)
{
    const size_t slot_count = 2 * (size_t)mesh->vertex_count + 1;
    uint32_t *slots = calloc(slot_count, sizeof *slots); // each a vertex plus 1, or 0
    if (!slots) {
        return false;
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const weld_key key = key_of(mesh, uvs, i);
        size_t slot = hash_of(&key) % slot_count;
        for (; slots[slot]; slot = (slot + 1) % slot_count) {
            const weld_key other = key_of(mesh, uvs, slots[slot] - 1);
            if (memcmp(&key, &other, sizeof key) == 0) {
                break;
            }
        }
        slots[slot] = slots[slot] ? slots[slot] : i + 1;
        vertices[i].welded = slots[slot] - 1;
    }
    free(slots);
    return true;
}

// The unit direction of `v` in the plane across `normal`.
static plumb_vec3 flattened(plumb_vec3 v, plumb_vec3 normal)
{
    return plumb_vec3_normalize(
        plumb_vec3_sub(v, plumb_vec3_scale(normal, plumb_vec3_dot(normal, v))));
}

static float corner_angle(const plumb_mesh *mesh, const uint32_t corners[3], int k)
{
    const plumb_vec3 at = mesh->positions[corners[k]];
    const plumb_vec3 normal = mesh->normals[corners[k]];
    const float cosine = plumb_vec3_dot(
        flattened(plumb_vec3_sub(mesh->positions[corners[(k + 1) % 3]], at), normal),
        flattened(plumb_vec3_sub(mesh->positions[corners[(k + 2) % 3]], at), normal));
    return fabsf(cosine) > 1.0f ? plumb_acos(copysignf(1.0f, cosine)) : plumb_acos(cosine);
}

// a * s - b * t
static plumb_vec3 difference(plumb_vec3 a, float s, plumb_vec3 b, float t)
{
    return plumb_vec3_sub(plumb_vec3_scale(a, s), plumb_vec3_scale(b, t));
}

static void add_triangle(const plumb_mesh *mesh, const plumb_vec2 *uvs, const uint32_t corners[3],
                         tangent_vertex *vertices)
{
    const plumb_vec3 edge1 =
        plumb_vec3_sub(mesh->positions[corners[1]], mesh->positions[corners[0]]);
    const plumb_vec3 edge2 =
        plumb_vec3_sub(mesh->positions[corners[2]], mesh->positions[corners[0]]);
    const plumb_vec2 origin = uvs[corners[0]];
    const plumb_vec2 step1 = {uvs[corners[1]].x - origin.x, uvs[corners[1]].y - origin.y};
    const plumb_vec2 step2 = {uvs[corners[2]].x - origin.x, uvs[corners[2]].y - origin.y};
    const float uv_area = step1.x * step2.y - step1.y * step2.x;
    if (!(fabsf(uv_area) > FLT_MIN) || plumb_vec3_length(plumb_vec3_cross(edge1, edge2)) == 0.0f) {
        return;
    }
    const bool mirrored = uv_area < 0.0f;
    const float sign = mirrored ? -1.0f : 1.0f;
    const uv_axes axes = {difference(edge1, sign * step2.y, edge2, sign * step1.y),
                          difference(edge2, sign * step1.x, edge1, sign * step2.x)};
    for (int k = 0; k < 3; k++) {
        const plumb_vec3 normal = mesh->normals[corners[k]];
        const float angle = corner_angle(mesh, corners, k);
        uv_axes *sum = &vertices[vertices[corners[k]].welded].sums[mirrored];
        sum->u = plumb_vec3_add(sum->u, plumb_vec3_scale(flattened(axes.u, normal), angle));
        sum->v = plumb_vec3_add(sum->v, plumb_vec3_scale(flattened(axes.v, normal), angle));
        vertices[corners[k]].mirrored = mirrored;
    }
}

// What Godot gives a mesh with no UVs: some direction across the normal.
static plumb_vec4 arbitrary_tangent(plumb_vec3 normal)
{
    const plumb_vec3 other = {normal.z, -normal.x, normal.y};
    const plumb_vec3 tangent = plumb_vec3_normalize(plumb_vec3_cross(other, normal));
    return (plumb_vec4){tangent.x, tangent.y, tangent.z, 1.0f};
}

static plumb_vec4 tangent_of(const uv_axes *sum, plumb_vec3 normal)
{
    if (!(plumb_vec3_length(sum->u) > 0.0f)) {
        return arbitrary_tangent(normal);
    }
    const plumb_vec3 tangent = plumb_vec3_normalize(sum->u);
    // The binormal points up the picture, against v.
    const bool against_v = plumb_vec3_dot(plumb_vec3_cross(normal, tangent), sum->v) <= 0.0f;
    return (plumb_vec4){tangent.x, tangent.y, tangent.z, against_v ? 1.0f : -1.0f};
}

static plumb_status follow_uvs(const plumb_mesh *mesh, const plumb_vec2 *uvs, plumb_vec4 *tangents,
                               plumb_error *err)
{
    tangent_vertex *vertices = calloc(mesh->vertex_count, sizeof *vertices);
    if (!vertices || !weld(mesh, uvs, vertices)) {
        free(vertices);
        return PLUMB_FAIL_MEMORY(err);
    }
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        add_triangle(mesh, uvs, &mesh->indices[i], vertices);
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const uv_axes *sum = &vertices[vertices[i].welded].sums[vertices[i].mirrored];
        tangents[i] = tangent_of(sum, mesh->normals[i]);
    }
    free(vertices);
    return PLUMB_OK;
}

plumb_status plumb_gltf_make_tangents(gltf_mesh *entry, bool on_uv2, plumb_error *err)
{
    plumb_mesh *mesh = entry->mesh;
    plumb_vec4 *tangents = entry->pending_tangents;
    if (!tangents) {
        return PLUMB_OK;
    }
    const plumb_vec2 *uvs = on_uv2 ? mesh->uv2s : mesh->uvs;
    if (uvs) {
        PLUMB_TRY(follow_uvs(mesh, uvs, tangents, err));
    }
    for (uint32_t i = 0; !uvs && i < mesh->vertex_count; i++) {
        tangents[i] = arbitrary_tangent(mesh->normals[i]);
    }
    mesh->tangents = tangents;
    entry->pending_tangents = NULL;
    return PLUMB_OK;
}
