// One glTF primitive as a mesh in Godot's conventions.
#include "assets/gltf/reader.h"

#include <stdlib.h>

// Godot fills CUSTOM0 to CUSTOM2 with these pairs.
static const char *const custom_attributes[3][2] = {
    {"TEXCOORD_2", "TEXCOORD_3"}, {"TEXCOORD_4", "TEXCOORD_5"}, {"TEXCOORD_6", "TEXCOORD_7"}};

static bool has(gltf_value attributes, const char *name)
{
    return plumb_gltf_member(attributes, name).json;
}

static unsigned arrays_of(gltf_value attributes, plumb_topology topology)
{
    const bool triangles = topology == PLUMB_TRIANGLES;
    const bool normals = triangles || has(attributes, "NORMAL");
    const bool tangents = triangles || (normals && has(attributes, "TANGENT"));
    unsigned arrays = (normals ? PLUMB_MESH_NORMALS : 0) | (tangents ? PLUMB_MESH_TANGENTS : 0) |
                      (has(attributes, "COLOR_0") ? PLUMB_MESH_COLORS : 0) |
                      (has(attributes, "TEXCOORD_0") ? PLUMB_MESH_UVS : 0) |
                      (has(attributes, "TEXCOORD_1") ? PLUMB_MESH_UV2S : 0);
    for (size_t i = 0; i < PLUMB_COUNT(custom_attributes); i++) {
        if (has(attributes, custom_attributes[i][0]) || has(attributes, custom_attributes[i][1])) {
            arrays |= PLUMB_MESH_CUSTOM0 << i;
        }
    }
    return arrays;
}

// Its index_count is 0 if there is nothing to draw.
static gltf_elements elements_of(gltf_reader *reader, gltf_value primitive)
{
    const gltf_value attributes = plumb_gltf_required(primitive, "attributes");
    const gltf_accessor *positions =
        plumb_gltf_accessor(reader, plumb_gltf_member(attributes, "POSITION"), 3, 3);
    return positions ? plumb_gltf_elements(reader, primitive, positions->count)
                     : (gltf_elements){.primitive = primitive};
}

static bool is_flat(const gltf_elements *elements)
{
    return elements->topology == PLUMB_TRIANGLES &&
           !has(plumb_gltf_member(elements->primitive, "attributes"), "NORMAL");
}

static uint32_t most_vertices(const gltf_elements *elements)
{
    return is_flat(elements) || elements->index_count < elements->vertex_count
               ? elements->index_count
               : elements->vertex_count;
}

bool plumb_gltf_count_primitive(gltf_reader *reader, gltf_value primitive)
{
    const gltf_elements elements = elements_of(reader, primitive);
    reader->mesh_elements += (size_t)most_vertices(&elements) + elements.index_count;
    if (reader->mesh_elements > PLUMB_MAX_MESH_ELEMENTS) {
        plumb_gltf_fail(&primitive, PLUMB_ERROR_LIMIT,
                        "the model is past the limit of %u vertices and indices",
                        PLUMB_MAX_MESH_ELEMENTS);
    }
    return elements.index_count > 0;
}

// The model owns the result, even after a fault.
static gltf_mesh *create_mesh(gltf_reader *reader, const gltf_elements *elements)
{
    const gltf_value attributes = plumb_gltf_member(elements->primitive, "attributes");
    const unsigned arrays = arrays_of(attributes, elements->topology);
    gltf_mesh *entry = plumb_gltf_failed(&attributes) ? NULL : GLTF_APPEND(reader, meshes);
    plumb_error err;
    if (!entry ||
        !plumb_gltf_check(&elements->primitive,
                          plumb_mesh_create(elements->topology, most_vertices(elements),
                                            elements->index_count, arrays, &entry->mesh, &err),
                          &err)) {
        return NULL;
    }
    if (is_flat(elements) || !has(attributes, "TANGENT")) {
        entry->pending_tangents = entry->mesh->tangents;
        entry->mesh->tangents = NULL;
    }
    return entry;
}

// Gives each corner a vertex of its own. The caller frees the picks.
static uint32_t *pick_every_corner(const gltf_value *where, plumb_mesh *mesh)
{
    uint32_t *picks = plumb_gltf_allocated(where, calloc(mesh->index_count, sizeof *picks));
    for (uint32_t i = 0; picks && i < mesh->index_count; i++) {
        picks[i] = mesh->indices[i];
        mesh->indices[i] = i;
    }
    return picks;
}

// Keeps the vertices that are used, in order, as Godot does: primitives often share one accessor.
// The caller frees the picks, which are NULL if no vertex moves.
static uint32_t *pick_used_vertices(const gltf_value *where, plumb_mesh *mesh)
{
    uint32_t *indices = mesh->indices;
    const uint32_t index_count = mesh->index_count;
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    for (uint32_t i = 0; i < index_count; i++) {
        first = indices[i] < first ? indices[i] : first;
        last = indices[i] > last ? indices[i] : last;
    }
    uint32_t *places = plumb_gltf_allocated(where, calloc(last - first + 1, sizeof *places));
    if (!places) {
        return NULL;
    }
    for (uint32_t i = 0; i < index_count; i++) {
        places[indices[i] - first] = 1;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i <= last - first; i++) {
        const uint32_t used = places[i];
        places[i] = count;
        count += used;
    }
    mesh->vertex_count = count;
    uint32_t *picks =
        count == last + 1 ? NULL : plumb_gltf_allocated(where, calloc(count, sizeof *picks));
    for (uint32_t i = 0; picks && i < index_count; i++) {
        const uint32_t place = places[indices[i] - first];
        picks[place] = indices[i];
        indices[i] = place;
    }
    free(places);
    return picks;
}

// A GPU gives 1 for a fourth component that a vertex array lacks.
static void set_fourth_components(plumb_vec4 *array, uint32_t count)
{
    for (uint32_t i = 0; array && i < count; i++) {
        array[i].w = 1.0f;
    }
}

static void read_attributes(gltf_reader *reader, gltf_value attributes,
                            const gltf_selection *selection, plumb_mesh *mesh)
{
    set_fourth_components(mesh->colors, mesh->vertex_count);
    const gltf_named_destination arrays[] = GLTF_MORPHABLE_ARRAYS(mesh, 4);
    for (size_t i = 0; i < PLUMB_COUNT(arrays); i++) {
        plumb_gltf_read_floats(reader, plumb_gltf_member(attributes, arrays[i].name), selection,
                               arrays[i].to);
    }
    for (size_t i = 0; i < PLUMB_COUNT(custom_attributes); i++) {
        set_fourth_components(mesh->custom[i], mesh->vertex_count);
        for (size_t half = 0; mesh->custom[i] && half < 2; half++) {
            const gltf_destination to = {(char *)mesh->custom[i] + half * sizeof(plumb_vec2),
                                         sizeof(plumb_vec4), 2, 2};
            plumb_gltf_read_floats(
                reader, plumb_gltf_member(attributes, custom_attributes[i][half]), selection, to);
        }
    }
}

static void make_flat_normals(plumb_mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i += 3) {
        const plumb_vec3 *corners = &mesh->positions[i];
        const plumb_vec3 normal = plumb_vec3_normalize(plumb_vec3_cross(
            plumb_vec3_sub(corners[2], corners[0]), plumb_vec3_sub(corners[1], corners[0])));
        mesh->normals[i] = mesh->normals[i + 1] = mesh->normals[i + 2] = normal;
    }
}

// Quantized and posed directions are only nearly of unit length.
static void normalize_directions(plumb_mesh *mesh)
{
    for (uint32_t i = 0; mesh->normals && i < mesh->vertex_count; i++) {
        mesh->normals[i] = plumb_vec3_normalize(mesh->normals[i]);
    }
    for (uint32_t i = 0; mesh->tangents && i < mesh->vertex_count; i++) {
        const plumb_vec3 unit = plumb_vec3_normalize(plumb_vec4_xyz(mesh->tangents[i]));
        const float handedness = mesh->tangents[i].w < 0.0f ? -1.0f : 1.0f;
        mesh->tangents[i] = (plumb_vec4){unit.x, unit.y, unit.z, handedness};
    }
}

static float truncate_to_byte(float channel)
{
    if (channel >= 1.0f) {
        return 1.0f;
    }
    return channel > 0.0f ? (float)(int)((double)channel * 255.0) / 255.0f : 0.0f;
}

static void truncate_colors(plumb_mesh *mesh)
{
    for (uint32_t i = 0; mesh->colors && i < mesh->vertex_count; i++) {
        const plumb_vec4 color = mesh->colors[i];
        mesh->colors[i] = (plumb_vec4){truncate_to_byte(color.x), truncate_to_byte(color.y),
                                       truncate_to_byte(color.z), truncate_to_byte(color.w)};
    }
}

static void fill_mesh(gltf_reader *reader, const gltf_elements *elements, const gltf_pose *pose,
                      plumb_mesh *mesh)
{
    const bool flat = is_flat(elements);
    const gltf_value *primitive = &elements->primitive;
    plumb_gltf_list_indices(elements, mesh->indices);
    if (plumb_gltf_failed(primitive)) {
        return;
    }
    uint32_t *picks =
        flat ? pick_every_corner(primitive, mesh) : pick_used_vertices(primitive, mesh);
    const gltf_selection selection = {elements->vertex_count, mesh->vertex_count, picks};
    read_attributes(reader, plumb_gltf_member(*primitive, "attributes"), &selection, mesh);
    plumb_gltf_apply_pose(reader, *primitive, pose, &selection, mesh);
    free(picks);
    if (flat) {
        make_flat_normals(mesh);
    } else {
        normalize_directions(mesh);
    }
    truncate_colors(mesh);
    plumb_mesh_update_bounds(mesh);
}

static void make_tangents_if_mapped(gltf_reader *reader, gltf_value primitive, gltf_mesh *entry)
{
    const gltf_value material =
        plumb_gltf_lookup(reader, plumb_gltf_member(primitive, "material"), "materials");
    const gltf_value normal_map = plumb_gltf_member(material, "normalTexture");
    if (normal_map.json && !plumb_gltf_failed(&primitive)) {
        plumb_error err;
        plumb_gltf_check(&primitive,
                         plumb_gltf_make_tangents(entry, plumb_gltf_uv_set(normal_map) == 1, &err),
                         &err);
    }
}

const plumb_mesh *plumb_gltf_primitive(gltf_reader *reader, gltf_value primitive,
                                       const gltf_pose *pose)
{
    const gltf_elements elements = elements_of(reader, primitive);
    gltf_mesh *entry = elements.index_count ? create_mesh(reader, &elements) : NULL;
    if (!entry) {
        return NULL;
    }
    fill_mesh(reader, &elements, pose, entry->mesh);
    make_tangents_if_mapped(reader, primitive, entry);
    return plumb_gltf_failed(&primitive) ? NULL : entry->mesh;
}
