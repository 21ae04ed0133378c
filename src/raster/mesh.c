#include "plumbline/mesh.h"

#include <math.h>
#include <stdlib.h>

// Kernels read four floats at each vertex, whatever the array holds.
enum {
    SPARE_ELEMENTS = 2
};

static void *array_if(bool wanted, uint32_t count, size_t size, bool *failed)
{
    void *array = wanted ? calloc((size_t)count + SPARE_ELEMENTS, size) : NULL;
    *failed |= wanted && !array;
    return array;
}

plumb_status plumb_mesh_create(plumb_topology topology, uint32_t vertex_count, uint32_t index_count,
                               unsigned arrays, plumb_mesh **out, plumb_error *err)
{
    *out = NULL;
    if (vertex_count > PLUMB_MAX_MESH_ELEMENTS || index_count > PLUMB_MAX_MESH_ELEMENTS) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT,
                          "a mesh of %u vertices and %u indices is past the limit of %u for each",
                          vertex_count, index_count, PLUMB_MAX_MESH_ELEMENTS);
    }
    plumb_mesh *mesh = malloc(sizeof *mesh);
    if (!mesh) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *mesh = (plumb_mesh){
        .topology = topology, .vertex_count = vertex_count, .index_count = index_count};
    bool failed = false;
    const uint32_t count = vertex_count;
    mesh->indices = array_if(true, index_count, sizeof(uint32_t), &failed);
    mesh->positions = array_if(true, count, sizeof(plumb_vec3), &failed);
    mesh->normals = array_if(arrays & PLUMB_MESH_NORMALS, count, sizeof(plumb_vec3), &failed);
    mesh->tangents = array_if(arrays & PLUMB_MESH_TANGENTS, count, sizeof(plumb_vec4), &failed);
    mesh->colors = array_if(arrays & PLUMB_MESH_COLORS, count, sizeof(plumb_vec4), &failed);
    mesh->uvs = array_if(arrays & PLUMB_MESH_UVS, count, sizeof(plumb_vec2), &failed);
    mesh->uv2s = array_if(arrays & PLUMB_MESH_UV2S, count, sizeof(plumb_vec2), &failed);
    for (size_t i = 0; i < PLUMB_COUNT(mesh->custom); i++) {
        mesh->custom[i] =
            array_if(arrays & (PLUMB_MESH_CUSTOM0 << i), count, sizeof(plumb_vec4), &failed);
    }
    if (failed) {
        plumb_mesh_destroy(mesh);
        return PLUMB_FAIL_MEMORY(err);
    }
    *out = mesh;
    return PLUMB_OK;
}

void plumb_mesh_update_bounds(plumb_mesh *mesh)
{
    plumb_vec3 low = {INFINITY, INFINITY, INFINITY};
    plumb_vec3 high = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        low = plumb_vec3_lesser(mesh->positions[i], low);
        high = plumb_vec3_greater(mesh->positions[i], high);
    }
    const bool empty = low.x > high.x || low.y > high.y || low.z > high.z;
    mesh->low = empty ? (plumb_vec3){0} : low;
    mesh->high = empty ? (plumb_vec3){0} : high;
}

void plumb_mesh_destroy(plumb_mesh *mesh)
{
    if (!mesh) {
        return;
    }
    free(mesh->indices);
    free(mesh->positions);
    free(mesh->normals);
    free(mesh->tangents);
    free(mesh->colors);
    free(mesh->uvs);
    free(mesh->uv2s);
    for (size_t i = 0; i < PLUMB_COUNT(mesh->custom); i++) {
        free(mesh->custom[i]);
    }
    free(mesh);
}
