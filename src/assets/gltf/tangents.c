// Tangents for a mesh that has none, by Mikkelsen's method, as Godot's import makes them: the mean
// of the triangles' UV directions around each vertex, weighted by their angles there. Vertices that
// are alike count as one, and triangles with mirrored UVs are averaged apart.
#include "assets/gltf/reader.h"

#include "plumbline/lane_gathers.h"
#include "plumbline/lane_maths.h"
#include "plumbline/lane_vectors.h"

#include <float.h>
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

// One triangle in each lane.
typedef struct triangles {
    vec3w positions[3], normals[3];
    vec2w uvs[3];
} triangles;

// What each corner of those triangles adds to its vertex.
typedef struct shares {
    maskw usable, mirrored;
    vec3w u[3], v[3];
} shares;

static vec3w gather_vectors(const void *array, uintw index, size_t element_bytes)
{
    floatw words[4];
    gather_fourw(array, index, element_bytes, words);
    return (vec3w){words[0], words[1], words[2]};
}

// Lanes past `count` repeat the first triangle.
static void gather_triangles(const plumb_mesh *mesh, const plumb_vec2 *uvs, const uint32_t *indices,
                             uint32_t count, triangles *out)
{
    for (int k = 0; k < 3; k++) {
        uintw index = {0};
        for (uint32_t lane = 0; lane < PLUMB_LANES; lane++) {
            index[lane] = indices[(lane < count ? 3 * lane : 0) + k];
        }
        out->positions[k] = gather_vectors(mesh->positions, index, sizeof(plumb_vec3));
        out->normals[k] = gather_vectors(mesh->normals, index, sizeof(plumb_vec3));
        const vec3w uv = gather_vectors(uvs, index, sizeof(plumb_vec2));
        out->uvs[k] = (vec2w){uv.x, uv.y};
    }
}

// The unit direction of `v` in the plane across `normal`, or zero.
PLUMB_INLINE vec3w flattened(vec3w v, vec3w normal)
{
    const vec3w flat = sub3w(v, scale3w(normal, dot3w(normal, v)));
    const floatw length = length3w(flat);
    return scale3w(flat, selectw(length > 0.0f, 1.0f / length, 0.0f));
}

static floatw corner_angle(const triangles *t, int k)
{
    const vec3w next = flattened(sub3w(t->positions[(k + 1) % 3], t->positions[k]), t->normals[k]);
    const vec3w last = flattened(sub3w(t->positions[(k + 2) % 3], t->positions[k]), t->normals[k]);
    return acosw(clampw(dot3w(next, last), -1.0f, 1.0f));
}

static void find_shares(const triangles *t, shares *out)
{
    const vec3w edge1 = sub3w(t->positions[1], t->positions[0]);
    const vec3w edge2 = sub3w(t->positions[2], t->positions[0]);
    const vec2w step1 = {t->uvs[1].x - t->uvs[0].x, t->uvs[1].y - t->uvs[0].y};
    const vec2w step2 = {t->uvs[2].x - t->uvs[0].x, t->uvs[2].y - t->uvs[0].y};
    const floatw uv_area = step1.x * step2.y - step1.y * step2.x;
    out->usable = (absw(uv_area) > FLT_MIN) & (length3w(cross3w(edge1, edge2)) > 0.0f);
    out->mirrored = uv_area < 0.0f;
    const vec3w u = sub3w(scale3w(edge1, step2.y), scale3w(edge2, step1.y));
    const vec3w v = sub3w(scale3w(edge2, step1.x), scale3w(edge1, step2.x));
    for (int k = 0; k < 3; k++) {
        const floatw weight = corner_angle(t, k) * selectw(out->mirrored, -1.0f, 1.0f);
        out->u[k] = scale3w(flattened(u, t->normals[k]), weight);
        out->v[k] = scale3w(flattened(v, t->normals[k]), weight);
    }
}

PLUMB_INLINE void add_lane(plumb_vec3 *sum, const vec3w *terms, uint32_t lane)
{
    sum->x += terms->x[lane];
    sum->y += terms->y[lane];
    sum->z += terms->z[lane];
}

// Adds up to PLUMB_LANES triangles, in order.
static void add_triangles(const plumb_mesh *mesh, const plumb_vec2 *uvs, const uint32_t *indices,
                          uint32_t count, tangent_vertex *vertices)
{
    triangles group;
    shares added;
    gather_triangles(mesh, uvs, indices, count, &group);
    find_shares(&group, &added);
    for (uint32_t lane = 0; lane < count && lane < PLUMB_LANES; lane++) {
        for (int k = 0; added.usable[lane] && k < 3; k++) {
            tangent_vertex *vertex = &vertices[indices[3 * lane + k]];
            vertex->mirrored = added.mirrored[lane] != 0;
            uv_axes *sum = &vertices[vertex->welded].sums[vertex->mirrored];
            add_lane(&sum->u, &added.u[k], lane);
            add_lane(&sum->v, &added.v[k], lane);
        }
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
    static const uv_axes unmapped = {{1.0f, 0.0f, 0.0f}, {0.0f, 1.0f, 0.0f}};
    sum = plumb_vec3_length(sum->u) > 0.0f ? sum : &unmapped;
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
    for (uint32_t i = 0; i < mesh->index_count; i += 3 * PLUMB_LANES) {
        add_triangles(mesh, uvs, &mesh->indices[i], (mesh->index_count - i) / 3, vertices);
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
