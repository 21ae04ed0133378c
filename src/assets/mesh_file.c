#include "assets/mesh_file.h"

#include "base/lfs.h"
#include "plumbline/files.h"

#include <math.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the file's numbers are copied as is");

typedef struct header {
    char magic[8];
    uint32_t corners, arrays, vertex_count, index_count;
    plumb_vec3 low, high;
} header;

// Floats for each vertex, of the positions and then by PLUMB_MESH_ flag.
static const size_t widths[] = {3, 3, 4, 4, 2, 2, 4, 4, 4, 4};

static uint64_t size_of_body(const header *head)
{
    uint64_t floats = widths[0];
    for (size_t i = 1; i < PLUMB_COUNT(widths); i++) {
        floats += (head->arrays >> (i - 1) & 1) * widths[i];
    }
    return floats * head->vertex_count * sizeof(float) + head->index_count * sizeof(uint32_t);
}

static plumb_status read_header(plumb_bytes file, header *out, plumb_error *err)
{
    if (plumb_is_lfs_pointer(file.data, file.size)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, PLUMB_LFS_POINTER_FOR("a mesh"));
    }
    if (file.size < sizeof *out || memcmp(file.data, "PLMESH1\n", sizeof out->magic) != 0) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "this does not start as a .pmesh file does; a change of line "
                          "ends may have altered it");
    }
    memcpy(out, file.data, sizeof *out);
    if (out->corners < PLUMB_POINTS || out->corners > PLUMB_TRIANGLES ||
        out->index_count % out->corners || out->arrays >> (PLUMB_COUNT(widths) - 1)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "its header is damaged");
    }
    if (size_of_body(out) != file.size - sizeof *out) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "its %zu bytes are not those that its header lists", file.size);
    }
    return PLUMB_OK;
}

static bool is_finite(plumb_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// Godot sorts each surface by its whole node's bounds.
static void widen_bounds(plumb_mesh *mesh, plumb_vec3 point)
{
    mesh->low = plumb_vec3_lesser(point, mesh->low);
    mesh->high = plumb_vec3_greater(point, mesh->high);
}

static plumb_status read_arrays(const header *head, const char *at, plumb_mesh *mesh,
                                plumb_error *err)
{
    void *const arrays[] = {mesh->positions, mesh->normals,  mesh->tangents,  mesh->colors,
                            mesh->uvs,       mesh->uv2s,     mesh->custom[0], mesh->custom[1],
                            mesh->custom[2], mesh->custom[3]};
    for (size_t i = 0; i < PLUMB_COUNT(arrays); i++) {
        if (arrays[i]) {
            memcpy(arrays[i], at, widths[i] * sizeof(float) * mesh->vertex_count);
            at += widths[i] * sizeof(float) * mesh->vertex_count;
        }
    }
    memcpy(mesh->indices, at, mesh->index_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        if (mesh->indices[i] >= mesh->vertex_count) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "index %u is past its %u vertices",
                              mesh->indices[i], mesh->vertex_count);
        }
    }
    bool finite = is_finite(head->low) && is_finite(head->high);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        finite = finite && is_finite(mesh->positions[i]);
    }
    plumb_mesh_update_bounds(mesh);
    widen_bounds(mesh, head->low);
    widen_bounds(mesh, head->high);
    return finite ? PLUMB_OK : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "a position is not finite");
}

static plumb_status decode(plumb_bytes file, plumb_mesh **out, plumb_error *err)
{
    header head;
    PLUMB_TRY(read_header(file, &head, err));
    PLUMB_TRY(plumb_mesh_create((plumb_topology)head.corners, head.vertex_count, head.index_count,
                                head.arrays, out, err));
    return read_arrays(&head, file.data + sizeof head, *out, err);
}

plumb_status plumb_mesh_file_load(const char *path, plumb_mesh **out, plumb_error *err)
{
    *out = NULL;
    plumb_arena arena = {0};
    plumb_bytes file;
    plumb_status status = plumb_file_read(&arena, path, &file, err);
    if (status == PLUMB_OK && (status = decode(file, out, err)) != PLUMB_OK) {
        plumb_error_prefix(err, "%s", path);
        plumb_mesh_destroy(*out);
        *out = NULL;
    }
    plumb_arena_free(&arena);
    return status;
}
