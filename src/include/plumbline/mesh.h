// Geometry, in Godot's conventions: front faces are clockwise, and UV (0, 0) is the top left.
#ifndef PLUMBLINE_MESH_H
#define PLUMBLINE_MESH_H

#include "plumbline/maths.h"
#include "plumbline/status.h"

// The most vertices, and the most indices, in one mesh.
#define PLUMB_MAX_MESH_ELEMENTS (1U << 28)

// Each value is the number of indices in one primitive.
typedef enum plumb_topology {
    PLUMB_POINTS = 1,
    PLUMB_LINES = 2,
    PLUMB_TRIANGLES = 3,
} plumb_topology;

// Which optional arrays a mesh has.
enum {
    PLUMB_MESH_NORMALS = 1 << 0,
    PLUMB_MESH_TANGENTS = 1 << 1,
    PLUMB_MESH_COLORS = 1 << 2,
    PLUMB_MESH_UVS = 1 << 3,
    PLUMB_MESH_UV2S = 1 << 4,
    PLUMB_MESH_CUSTOM0 = 1 << 5, // and << 1, 2 or 3 for the others
};

// An array that the mesh lacks is NULL. Every index must be below vertex_count.
typedef struct plumb_mesh {
    plumb_topology topology;
    uint32_t vertex_count, index_count;
    uint32_t *indices;
    plumb_vec3 *positions;
    plumb_vec3 *normals;
    plumb_vec4 *tangents; // binormal = cross(normal, xyz) * w
    plumb_vec4 *colors;
    plumb_vec2 *uvs, *uv2s;
    plumb_vec4 *custom[4];
    plumb_vec3 low, high; // set by plumb_mesh_update_bounds
    bool skinned;         // bones have posed it; their indices and weights are not kept
} plumb_mesh;

// The only way to make a mesh, since kernels read a little past each array. The arrays start
// zeroed, and the counts may be lowered later. On PLUMB_OK the caller owns *out. Thread-safe.
plumb_status plumb_mesh_create(plumb_topology topology, uint32_t vertex_count, uint32_t index_count,
                               unsigned arrays, plumb_mesh **out, plumb_error *err);

// Call once the positions are final.
void plumb_mesh_update_bounds(plumb_mesh *mesh);

// Accepts NULL.
void plumb_mesh_destroy(plumb_mesh *mesh);

#endif
