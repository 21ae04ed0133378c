// Vertices and indices as accessors, within what glTF allows of them.
#include "export/exporting.h"

#include <math.h>
#include <string.h>

enum {
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_VERTICES = 34962,
    GLTF_INDICES = 34963,
};

void plumb_export_move_mesh(plumb_export_mesh *mesh, const plumb_mat4 *transform)
{
    const plumb_mat3 basis = plumb_mat4_basis(transform);
    const plumb_mat3 for_normals = plumb_mat3_inverse_transpose(&basis);
    const float hand = plumb_mat3_determinant(&basis) < 0 ? -1 : 1;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        plumb_export_vertex *v = &mesh->vertices.items[i];
        const plumb_vec3 tangent = plumb_mat3_vector(&basis, plumb_vec4_xyz(v->tangent));
        v->position = plumb_mat4_point(transform, v->position);
        v->normal = plumb_mat3_vector(&for_normals, v->normal);
        v->tangent = (plumb_vec4){tangent.x, tangent.y, tangent.z, v->tangent.w * hand};
    }
}

// One that is of unit length already keeps its bits.
static plumb_vec3 direction(plumb_vec3 v)
{
    const float length = plumb_vec3_length(v);
    if (!(length > 1e-15f && length < 1e15f)) {
        return (plumb_vec3){0, 1, 0};
    }
    return fabsf(length - 1) < 1e-5f ? v : plumb_vec3_normalize(v);
}

static void make_valid(plumb_export_vertex *v)
{
    const plumb_vec3 tangent = direction(plumb_vec4_xyz(v->tangent));
    v->normal = direction(v->normal);
    v->tangent = (plumb_vec4){tangent.x, tangent.y, tangent.z, v->tangent.w < 0 ? -1 : 1};
    v->color = (plumb_vec4){plumb_saturate(v->color.x), plumb_saturate(v->color.y),
                            plumb_saturate(v->color.z), plumb_saturate(v->color.w)};
}

typedef struct vertex_writer {
    plumb_exporting *exporting;
    const plumb_draw *draw;
    const plumb_export_mesh *mesh;
    float *packed; // room for the widest attribute
    json_t *attributes;
} vertex_writer;

static json_t *pack_attribute(const vertex_writer *self, size_t offset, size_t components)
{
    plumb_exporting *exporting = self->exporting;
    const size_t count = self->mesh->vertices.count;
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        float *to = self->packed + i * components;
        memcpy(to, (const char *)&self->mesh->vertices.items[i] + offset, components * sizeof *to);
        for (size_t c = 0; c < components; c++) {
            finite &= isfinite(to[c]) != 0;
        }
    }
    if (!finite && exporting->status == PLUMB_OK) {
        exporting->status = PLUMB_FAIL(exporting->err, PLUMB_ERROR_INPUT,
                                       "\"%s\" has a vertex that is not finite", self->draw->name);
    }
    const int view = plumb_export_view(exporting, self->packed, count * components * sizeof(float),
                                       GLTF_VERTICES, components * sizeof(float));
    return json_pack("{si si sI so}", "bufferView", view, "componentType", GLTF_FLOAT, "count",
                     (json_int_t)count, "type", json_sprintf("VEC%zu", components));
}

static void name_attribute(const vertex_writer *self, const char *name, json_t *accessor)
{
    const int index = plumb_export_add_once(self->exporting, "accessors", accessor);
    plumb_export_set(self->exporting, self->attributes, name, json_integer(index));
}

static void write_positions(const vertex_writer *self)
{
    const plumb_export_vertex *vertices = self->mesh->vertices.items;
    plumb_vec3 low = vertices->position, high = low;
    for (size_t i = 0; i < self->mesh->vertices.count; i++) {
        low = plumb_vec3_lesser(vertices[i].position, low);
        high = plumb_vec3_greater(vertices[i].position, high);
    }
    json_t *accessor = pack_attribute(self, offsetof(plumb_export_vertex, position), 3);
    plumb_export_set(self->exporting, accessor, "min", plumb_json_vec3(low));
    plumb_export_set(self->exporting, accessor, "max", plumb_json_vec3(high));
    name_attribute(self, "POSITION", accessor);
}

// glTF numbers its sets with no gaps, so one that is missing before another is written as zeros.
static void write_uvs(const vertex_writer *self)
{
    const plumb_mesh *source = self->mesh->source;
    int sets = source->uv2s ? 2 : source->uvs != NULL;
    for (int i = 0; i < 3; i++) {
        sets = source->custom[i] ? 4 + 2 * i : sets;
    }
    if (source->custom[3]) {
        plumb_export_lose(self->exporting, self->draw, "its CUSTOM3 is left out");
    }
    for (int set = 0; set < sets; set++) {
        char name[] = "TEXCOORD_0";
        name[strlen(name) - 1] = (char)('0' + set);
        const size_t offset = offsetof(plumb_export_vertex, uvs) + set * sizeof(plumb_vec2);
        name_attribute(self, name, pack_attribute(self, offset, 2));
    }
}

#define WRITE(writer, name, field, components)                                                     \
    name_attribute(writer, name,                                                                   \
                   pack_attribute(writer, offsetof(plumb_export_vertex, field), components))

json_t *plumb_export_attributes(plumb_exporting *self, const plumb_draw *draw,
                                const plumb_export_mesh *mesh, bool with_colors)
{
    float *packed = PLUMB_NEW(&self->scratch, float, 4 * mesh->vertices.count);
    if (mesh->vertices.count == 0 || !plumb_export_need(self, packed)) {
        return NULL;
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        make_valid(&mesh->vertices.items[i]);
    }
    const vertex_writer writer = {self, draw, mesh, packed, json_object()};
    const plumb_mesh *source = mesh->source;
    write_positions(&writer);
    if (source->normals) {
        WRITE(&writer, "NORMAL", normal, 3);
    }
    if (source->normals && source->tangents) {
        WRITE(&writer, "TANGENT", tangent, 4);
    }
    if (source->colors && with_colors) {
        WRITE(&writer, "COLOR_0", color, 4);
    }
    write_uvs(&writer);
    return writer.attributes;
}

int plumb_export_indices(plumb_exporting *self, const plumb_export_mesh *mesh, const uint8_t *looks,
                         int look, bool reversed)
{
    const size_t corners = mesh->source->topology;
    uint32_t *chosen = PLUMB_NEW(&self->scratch, uint32_t, mesh->indices.count);
    if (!plumb_export_need(self, chosen)) {
        return -1;
    }
    size_t count = 0;
    for (size_t first = 0; first + corners <= mesh->indices.count; first += corners) {
        const uint32_t *from = mesh->indices.items + first;
        if (!looks || looks[mesh->origins.items[*from]] == look) {
            // glTF's front faces are anticlockwise.
            for (size_t i = 0; i < corners; i++) {
                chosen[count++] = from[corners == 3 && !reversed ? (3 - i) % 3 : i];
            }
        }
    }
    if (count == 0) {
        return -1;
    }
    const int view = plumb_export_view(self, chosen, count * sizeof *chosen, GLTF_INDICES, 0);
    return plumb_export_add_once(self, "accessors",
                                 json_pack("{si si sI ss}", "bufferView", view, "componentType",
                                           GLTF_UNSIGNED_INT, "count", (json_int_t)count, "type",
                                           "SCALAR"));
}
