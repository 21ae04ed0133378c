// What the parts of the glTF reader share. Faults are recorded as json.h describes: a function
// that fails gives NULL or an empty result.
#ifndef PLUMB_GLTF_READER_H
#define PLUMB_GLTF_READER_H

#include "assets/gltf/json.h"
#include "assets/model.h"
#include "base/files.h"

// The most parts in a model, and the most instances.
#define GLTF_MAX_PARTS (1U << 22)
// An accessor with no buffer view costs the file nothing, so its count has a limit of its own.
#define GLTF_MAX_UNSTORED_ELEMENTS (1U << 22)
// So has the sum of the sparse accessors, each of which is spread out in full.
#define GLTF_MAX_SPARSE_BYTES ((size_t)1 << 30)

typedef struct gltf_mesh {
    plumb_mesh *mesh;
    plumb_vec4 *pending_tangents; // the mesh's array, held back until it is filled
} gltf_mesh;

// A model, with all that it owns.
typedef struct gltf_model {
    plumb_model public;
    plumb_arena arena;
    PLUMB_LIST(plumb_model_part) parts;
    PLUMB_LIST(plumb_light) lights;
    PLUMB_LIST(plumb_camera) cameras;
    PLUMB_LIST(gltf_mesh) meshes;
    plumb_image **images; // by the file's indices; NULL where none is used
    size_t image_count;
    json_t *material_params; // an array
} gltf_model;

typedef enum gltf_component {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
} gltf_component;

// Checked against its buffer, with any sparse values in place.
typedef struct gltf_accessor {
    const char *data;
    size_t stride_bytes;
    uint32_t count;
    int components;
    gltf_component component;
    bool normalized;
} gltf_accessor;

// What a primitive or its node adds to a material. Each combination is a material of its own.
enum {
    GLTF_WITH_COLORS = 1 << 0,
    GLTF_WITHOUT_NORMALS = 1 << 1,
    GLTF_MIRRORED = 1 << 2,
    GLTF_MATERIAL_VARIANTS = 1 << 3,
};

typedef struct gltf_material {
    const plumb_material_spec *variants[GLTF_MATERIAL_VARIANTS];
} gltf_material;

// A mesh of the file, in its own pose.
typedef struct gltf_shared_mesh {
    const plumb_mesh **primitives;
    bool counted;
} gltf_shared_mesh;

typedef struct gltf_node {
    plumb_mat4 world;
    const struct gltf_node *parent;
    bool placed, hidden;
    bool met; // in the scene
} gltf_node;

typedef struct gltf_image_use {
    size_t image;
    const plumb_image **out;
} gltf_image_use;

typedef struct gltf_reader {
    const char *path;
    gltf_value root;
    gltf_model *model;
    plumb_arena scratch;      // freed when loading ends
    plumb_bytes binary_chunk; // of a .glb
    size_t mesh_elements;     // vertices and indices counted so far
    size_t primitive_count, instance_count, sparse_bytes;
    PLUMB_LIST(gltf_image_use) image_uses;

    // Each has an entry for each item of the file's list, filled on first use.
    plumb_bytes *buffers;
    gltf_accessor *accessors;
    gltf_material *materials; // and a last one for primitives with no material
    gltf_shared_mesh *meshes;
    gltf_node *nodes;
} gltf_reader;

// Zeroed memory, which lasts for the load or for the model.
#define GLTF_NEW(reader, arena, type, count)                                                       \
    ((type *)plumb_gltf_allocated(&(reader)->root, PLUMB_NEW(arena, type, count)))
#define GLTF_SCRATCH(reader, type, count) GLTF_NEW(reader, &(reader)->scratch, type, count)
#define GLTF_KEPT(reader, type, count) GLTF_NEW(reader, &(reader)->model->arena, type, count)

// Appends a zeroed item to one of the model's lists.
#define GLTF_APPEND(reader, list)                                                                  \
    plumb_gltf_allocated(&(reader)->root,                                                          \
                         PLUMB_APPEND(&(reader)->model->arena, &(reader)->model->list))

// Follows an index into one of the file's top-level lists.
static inline gltf_value plumb_gltf_lookup(const gltf_reader *reader, gltf_value reference,
                                           const char *list)
{
    return plumb_gltf_follow(reference, plumb_gltf_member(reader->root, list));
}

// An item's name, or else `kind` and its index. The model owns the result.
const char *plumb_gltf_name(gltf_reader *reader, gltf_value item, const char *kind);

// container.c: sets `root` and `binary_chunk`.
void plumb_gltf_open(gltf_reader *reader, plumb_bytes file);

// buffers.c
plumb_bytes plumb_gltf_read_uri(gltf_reader *reader, gltf_value uri);
plumb_bytes plumb_gltf_read_view(gltf_reader *reader, gltf_value view);

// accessors.c

// Which elements of an attribute become a mesh's vertices.
typedef struct gltf_selection {
    uint32_t available; // the count that every attribute must have
    uint32_t count;
    const uint32_t *picks; // NULL for the first `count`
} gltf_selection;

// Elements must have from `least` to `most` components.
const gltf_accessor *plumb_gltf_accessor(gltf_reader *reader, gltf_value reference, int least,
                                         int most);
const gltf_accessor *plumb_gltf_index_accessor(gltf_reader *reader, gltf_value reference);

// The bits of one integer component.
static inline uint32_t plumb_gltf_unsigned_at(const char *data, gltf_component component)
{
    const unsigned char *bytes = (const unsigned char *)data;
    if (component <= GLTF_UNSIGNED_BYTE) {
        return bytes[0];
    }
    if (component <= GLTF_UNSIGNED_SHORT) {
        return bytes[0] | (uint32_t)bytes[1] << 8;
    }
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline uint32_t plumb_gltf_index_at(const gltf_accessor *accessor, uint32_t element)
{
    return plumb_gltf_unsigned_at(accessor->data + element * accessor->stride_bytes,
                                  accessor->component);
}

// Where an attribute goes: `least` to `most` floats at the start of each element of an array.
typedef struct gltf_destination {
    void *array;
    size_t stride_bytes;
    int least, most;
} gltf_destination;

#define GLTF_INTO(array, least, most) ((gltf_destination){array, sizeof *(array), least, most})

typedef struct gltf_named_destination {
    const char *name;
    gltf_destination to;
} gltf_named_destination;

// The attributes that both a primitive and its morph targets have. A target's tangent has no sign.
#define GLTF_MORPHABLE_ARRAYS(mesh, tangent_components)                                            \
    {                                                                                              \
        {"POSITION", GLTF_INTO((mesh)->positions, 3, 3)},                                          \
            {"NORMAL", GLTF_INTO((mesh)->normals, 3, 3)},                                          \
            {"TANGENT", GLTF_INTO((mesh)->tangents, tangent_components, tangent_components)},      \
            {"COLOR_0", GLTF_INTO((mesh)->colors, 3, 4)},                                          \
            {"TEXCOORD_0", GLTF_INTO((mesh)->uvs, 2, 2)},                                          \
            {"TEXCOORD_1", GLTF_INTO((mesh)->uv2s, 2, 2)},                                         \
    }

// Does nothing if `reference` or the array is absent. Returns the number of components read.
int plumb_gltf_read_floats(gltf_reader *reader, gltf_value reference,
                           const gltf_selection *selection, gltf_destination to);

// primitives.c

typedef struct gltf_pose {
    gltf_value weights;       // of the morph targets
    const plumb_mat4 *joints; // from the mesh's space to the node's; NULL without a skin
    size_t joint_count;
} gltf_pose;

// Holds the model to its limit on vertices and indices, without making any. Returns whether the
// primitive has anything to draw.
bool plumb_gltf_count_primitive(gltf_reader *reader, gltf_value primitive);

// NULL, with no fault, if the primitive has nothing to draw.
const plumb_mesh *plumb_gltf_primitive(gltf_reader *reader, gltf_value primitive,
                                       const gltf_pose *pose);

// topology.c

// A primitive's indices, as the list of points, lines or triangles that they stand for.
typedef struct gltf_elements {
    gltf_value primitive;
    const gltf_accessor *indices; // NULL if the vertices are simply in order
    uint32_t mode, source_count, vertex_count;
    plumb_topology topology;
    uint32_t index_count;
} gltf_elements;

gltf_elements plumb_gltf_elements(gltf_reader *reader, gltf_value primitive, uint32_t vertex_count);
// Writes index_count indices, wound as Godot winds them.
void plumb_gltf_list_indices(const gltf_elements *elements, uint32_t *out);

// pose.c: `transform` is the node's, and becomes the one that the posed mesh is drawn with.
gltf_pose plumb_gltf_pose(gltf_reader *reader, gltf_value node, gltf_value mesh,
                          plumb_mat4 *transform);
void plumb_gltf_apply_pose(gltf_reader *reader, gltf_value primitive, const gltf_pose *pose,
                           const gltf_selection *selection, plumb_mesh *mesh);

// tangents.c: fills the pending tangents, if there are any, and gives them to the mesh.
plumb_status plumb_gltf_make_tangents(gltf_mesh *entry, bool on_uv2, plumb_error *err);

// materials.c: `reference` may be absent.
const plumb_material_spec *plumb_gltf_material(gltf_reader *reader, gltf_value reference,
                                               unsigned variant);

// textures.c
// The image arrives later, so `out` must stay where it is.
void plumb_gltf_texture(gltf_reader *reader, gltf_value info, plumb_texture_spec *out);
// The UV set of a texture info: 0 or 1.
uint32_t plumb_gltf_uv_set(gltf_value info);
// Returns false if the texture info has no transform.
bool plumb_gltf_uv_transform(gltf_value info, float columns[9]);

// images.c: plumb_gltf_decode_images sets every *out that was asked for.
void plumb_gltf_want_image(gltf_reader *reader, gltf_value reference, const plumb_image **out);
void plumb_gltf_decode_images(gltf_reader *reader);

// optics.c: add the node's camera and light, if it has them.
void plumb_gltf_add_camera(gltf_reader *reader, gltf_value node, const plumb_mat4 *world);
void plumb_gltf_add_light(gltf_reader *reader, gltf_value node, const plumb_mat4 *world);

// parts.c: every node is counted before any is added, so that a refusal is quick.
void plumb_gltf_count_parts(gltf_reader *reader, gltf_value node);
void plumb_gltf_add_parts(gltf_reader *reader, gltf_value node);

// nodes.c
// The rotation need not be of unit length: a quantized one never is.
plumb_mat4 plumb_gltf_transform(plumb_vec3 translation, plumb_vec4 rotation, plumb_vec3 scale);
void plumb_gltf_read_scene(gltf_reader *reader);

#endif
