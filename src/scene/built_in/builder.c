#include "scene/built_in/builder.h"

enum {
    MAX_VERTICES = 1 << 23
};

plumb_status plumb_shape_begin(size_t vertex_count, plumb_mesh **out, plumb_error *err)
{
    if (vertex_count > MAX_VERTICES) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT, "a shape of %zu vertices is past the limit of %d",
                          vertex_count, MAX_VERTICES);
    }
    PLUMB_TRY(plumb_mesh_create(PLUMB_TRIANGLES, (uint32_t)vertex_count, 6 * (uint32_t)vertex_count,
                                PLUMB_MESH_NORMALS | PLUMB_MESH_TANGENTS | PLUMB_MESH_UVS, out,
                                err));
    (*out)->vertex_count = 0;
    (*out)->index_count = 0;
    return PLUMB_OK;
}

uint32_t plumb_shape_vertex(plumb_mesh *mesh, plumb_vec3 position, plumb_vec3 normal,
                            plumb_vec3 tangent, plumb_vec2 uv)
{
    const uint32_t index = mesh->vertex_count++;
    mesh->positions[index] = position;
    mesh->normals[index] = normal;
    mesh->tangents[index] = (plumb_vec4){tangent.x, tangent.y, tangent.z, 1};
    mesh->uvs[index] = uv;
    return index;
}

void plumb_shape_triangle(plumb_mesh *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    mesh->indices[mesh->index_count++] = a;
    mesh->indices[mesh->index_count++] = b;
    mesh->indices[mesh->index_count++] = c;
}

void plumb_shape_cell(plumb_mesh *mesh, uint32_t corner, uint32_t step, uint32_t row_step)
{
    const uint32_t above = corner - row_step;
    plumb_shape_triangle(mesh, above - step, above, corner - step);
    plumb_shape_triangle(mesh, above, corner, corner - step);
}
