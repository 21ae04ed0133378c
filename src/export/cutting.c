// Copying a mesh without what lies in some boxes. Every triangle is split along every box's sides,
// whether near or not: so neighbours split their shared edge alike, and no crack opens.
#include "export/exporting.h"

#include <string.h>

enum {
    VERTEX_FLOATS = sizeof(plumb_export_vertex) / sizeof(float),
    // A triangle gains at most one corner at each side.
    MOST_CORNERS = 3 + 6 * PLUMB_MOST_CUTS,
};

typedef struct polygon {
    int count;
    float corners[MOST_CORNERS][VERTEX_FLOATS]; // each starts with its position
} polygon;

typedef struct cutting {
    plumb_exporting *exporting;
    plumb_export_mesh *out;
    float boxes[PLUMB_MOST_CUTS][6];
    int box_count;
    uint32_t origin; // of the triangle at hand
} cutting;

static plumb_export_vertex vertex_of(const plumb_mesh *mesh, uint32_t i)
{
    plumb_export_vertex v = {.position = mesh->positions[i]};
    v.normal = mesh->normals ? mesh->normals[i] : v.normal;
    v.tangent = mesh->tangents ? mesh->tangents[i] : v.tangent;
    v.color = mesh->colors ? mesh->colors[i] : v.color;
    v.uvs[0] = mesh->uvs ? mesh->uvs[i] : v.uvs[0];
    v.uvs[1] = mesh->uv2s ? mesh->uv2s[i] : v.uvs[1];
    for (int set = 0; set < 3; set++) {
        if (mesh->custom[set]) {
            memcpy(&v.uvs[2 + 2 * set], &mesh->custom[set][i], sizeof(plumb_vec4));
        }
    }
    return v;
}

static void add_vertex(const cutting *self, const void *vertex, uint32_t origin)
{
    plumb_arena *arena = &self->exporting->scratch;
    plumb_export_vertex *added = PLUMB_APPEND(arena, &self->out->vertices);
    uint32_t *added_origin = PLUMB_APPEND(arena, &self->out->origins);
    if (plumb_export_need(self->exporting, added) &&
        plumb_export_need(self->exporting, added_origin)) {
        memcpy(added, vertex, sizeof *added);
        *added_origin = origin;
    }
}

static void add_index(const cutting *self, size_t index)
{
    uint32_t *added = PLUMB_APPEND(&self->exporting->scratch, &self->out->indices);
    if (plumb_export_need(self->exporting, added)) {
        *added = (uint32_t)index;
    }
}

// No side crosses it by now, so it is wholly in a box or wholly out.
static bool is_cut_away(const cutting *self, const polygon *piece)
{
    bool inside = false;
    for (int box = 0; box < self->box_count && !inside; box++) {
        inside = true;
        for (int i = 0; i < 3 * piece->count; i++) {
            const float at = piece->corners[i / 3][i % 3];
            inside &= at >= self->boxes[box][i % 3] && at <= self->boxes[box][3 + i % 3];
        }
    }
    return inside;
}

static void keep(const cutting *self, const polygon *piece)
{
    const size_t first = self->out->vertices.count;
    for (int i = 0; i < piece->count; i++) {
        add_vertex(self, piece->corners[i], self->origin);
        if (i >= 2) {
            add_index(self, first);
            add_index(self, first + i - 1);
            add_index(self, first + i);
        }
    }
}

// Always from the lower end, so that both triangles at an edge get the same bits.
static void cross(const float *a, const float *b, int axis, float level, float *out)
{
    const float *low = a[axis] < b[axis] ? a : b, *high = low == a ? b : a;
    const float share = (level - low[axis]) / (high[axis] - low[axis]);
    for (int i = 0; i < VERTEX_FLOATS; i++) {
        out[i] = low[i] + (high[i] - low[i]) * share;
    }
    out[axis] = level;
}

// The part on one side of a plane, for a `side` of 1 or -1.
static void clip(const polygon *whole, int axis, float level, float side, polygon *out)
{
    out->count = 0;
    for (int i = 0; i < whole->count; i++) {
        const float *a = whole->corners[i], *b = whole->corners[(i + 1) % whole->count];
        if ((a[axis] - level) * side >= 0 && out->count < MOST_CORNERS) {
            memcpy(out->corners[out->count++], a, sizeof out->corners[0]);
        }
        const bool crosses =
            (a[axis] < level && b[axis] > level) || (a[axis] > level && b[axis] < level);
        if (crosses && out->count < MOST_CORNERS) {
            cross(a, b, axis, level, out->corners[out->count++]);
        }
    }
}

static bool straddles(const polygon *piece, int axis, float level)
{
    bool below = false, above = false;
    for (int i = 0; i < piece->count; i++) {
        below |= piece->corners[i][axis] < level;
        above |= piece->corners[i][axis] > level;
    }
    return below && above;
}

static void split(const cutting *self, const polygon *whole, int first_plane)
{
    for (int plane = first_plane; plane < 6 * self->box_count; plane++) {
        const float level = self->boxes[plane / 6][plane % 6];
        if (straddles(whole, plane % 3, level)) {
            polygon half;
            clip(whole, plane % 3, level, -1, &half);
            split(self, &half, plane + 1);
            clip(whole, plane % 3, level, 1, &half);
            split(self, &half, plane + 1);
            return;
        }
    }
    if (!is_cut_away(self, whole)) {
        keep(self, whole);
    }
}

plumb_export_mesh plumb_export_copy_mesh(plumb_exporting *self, const plumb_mesh *mesh,
                                         const plumb_cut *cuts, int cut_count)
{
    plumb_export_mesh out = {.source = mesh};
    cutting run = {.exporting = self, .out = &out, .box_count = cut_count};
    if (cut_count == 0 || mesh->topology != PLUMB_TRIANGLES) {
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            const plumb_export_vertex vertex = vertex_of(mesh, i);
            add_vertex(&run, &vertex, i);
        }
        for (uint32_t i = 0; i < mesh->index_count; i++) {
            add_index(&run, mesh->indices[i]);
        }
        return out;
    }
    memcpy(run.boxes, cuts, cut_count * sizeof *cuts);
    for (uint32_t first = 0; first + 2 < mesh->index_count; first += 3) {
        polygon triangle;
        triangle.count = 3;
        for (uint32_t i = 0; i < 3; i++) {
            const plumb_export_vertex vertex = vertex_of(mesh, mesh->indices[first + i]);
            memcpy(triangle.corners[i], &vertex, sizeof vertex);
        }
        run.origin = mesh->indices[first];
        split(&run, &triangle, 0);
    }
    return out;
}
