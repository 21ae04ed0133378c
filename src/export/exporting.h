// What the parts of an export share.
#ifndef PLUMB_EXPORT_EXPORTING_H
#define PLUMB_EXPORT_EXPORTING_H

#include "plumbline/export.h"
#include "plumbline/json.h"
#include "scene/cache.h"
#include "scene/context.h"
#include "scene/shot.h"

// The first failure is kept, and what is done after it is never written. A call that takes JSON
// owns it, and takes NULL for memory that ran out.
typedef struct plumb_exporting {
    plumb_context *context;
    const plumb_shot *shot;
    plumb_status status;
    plumb_error *err;
    plumb_arena scratch; // lasts for one draw
    json_t *gltf;
    json_t *indices; // of all that was added once, by its content
    json_t *lost;    // object names to sets of sentences
    char *binary;
    size_t binary_size, binary_capacity;
    plumb_cache standards; // the JSON of standard materials
    size_t holes;
} plumb_exporting;

// These two give whether all is still well.
static inline bool plumb_export_check(plumb_exporting *self, plumb_status status)
{
    self->status = self->status == PLUMB_OK ? status : self->status;
    return self->status == PLUMB_OK;
}

static inline bool plumb_export_need(plumb_exporting *self, const void *memory)
{
    if (!memory && self->status == PLUMB_OK) {
        self->status = PLUMB_FAIL_MEMORY(self->err);
    }
    return memory && self->status == PLUMB_OK;
}

// ---- glb.c

void plumb_export_set(plumb_exporting *self, json_t *object, const char *key, json_t *value);
void plumb_export_use_extension(plumb_exporting *self, const char *name);
void plumb_export_lose(plumb_exporting *self, const plumb_draw *draw, const char *what);

// Each appends to one of the file's lists, and gives the index. The second reuses an equal item.
int plumb_export_add(plumb_exporting *self, const char *list, json_t *item);
int plumb_export_add_once(plumb_exporting *self, const char *list, json_t *item);

// Gives the index of a buffer view that holds the bytes. `target`, which is OpenGL's, and `stride`
// may be 0.
int plumb_export_view(plumb_exporting *self, const void *bytes, size_t size, int target,
                      size_t stride);

void plumb_export_write(plumb_exporting *self, const char *path);

// ---- cutting.c

typedef struct plumb_export_vertex {
    plumb_vec3 position, normal;
    plumb_vec4 tangent, color;
    plumb_vec2 uvs[8]; // UV, UV2, then CUSTOM0 to CUSTOM2 in halves
} plumb_export_vertex;

// A copy of a mesh that can be changed. It is in `scratch`.
typedef struct plumb_export_mesh {
    const plumb_mesh *source;
    PLUMB_LIST(plumb_export_vertex) vertices;
    PLUMB_LIST(uint32_t) origins; // for each vertex, one of the source's on the same face
    PLUMB_LIST(uint32_t) indices;
} plumb_export_mesh;

plumb_export_mesh plumb_export_copy_mesh(plumb_exporting *self, const plumb_mesh *mesh,
                                         const plumb_cut *cuts, int cut_count);

// ---- geometry.c

void plumb_export_move_mesh(plumb_export_mesh *mesh, const plumb_mat4 *transform);

// Writes the vertices, and gives a primitive's `attributes`.
json_t *plumb_export_attributes(plumb_exporting *self, const plumb_draw *draw,
                                const plumb_export_mesh *mesh, bool with_colors);

// Writes the primitives of one look, or all if `looks` is NULL. Gives their accessor, or -1 if
// there are none.
int plumb_export_indices(plumb_exporting *self, const plumb_export_mesh *mesh, const uint8_t *looks,
                         int look, bool reversed);

// ---- materials.c

bool plumb_export_is_standard(const plumb_material *material);
bool plumb_export_shows_vertex_colors(const plumb_material *material);

// A parameter of the standard material, by the two halves of its name. NULL if there is none.
const void *plumb_export_param(const plumb_material *standard, const char *prefix,
                               const char *rest);
#define PLUMB_STANDARD(standard, type, prefix, rest)                                               \
    (*(const type *)plumb_export_param(standard, prefix, rest))

// The standard material, with its textures.
json_t *plumb_export_standard(plumb_exporting *self, const plumb_draw *draw);

// Multiplies a material's base colour.
void plumb_export_tint(json_t *material, plumb_vec4 color);

// A surface of one colour. All is linear.
typedef struct plumb_plain_look {
    plumb_vec4 albedo;
    plumb_vec3 emission;
    float metallic, roughness;
} plumb_plain_look;

json_t *plumb_export_plain(plumb_exporting *self, const plumb_draw *draw,
                           const plumb_plain_look *look);

// ---- maps.c

// Writes the standard material's "albedo", "emission", "normal", "ao" or "roughness" (which holds
// metalness too), and gives a reference to it; or NULL if it would change nothing.
json_t *plumb_export_map(plumb_exporting *self, const plumb_draw *draw, const char *map);

// ---- sampling.c

enum {
    PLUMB_MOST_LOOKS = 8,
};

// How any other shader paints a mesh.
typedef struct plumb_looks {
    uint8_t *of_vertex; // in `scratch`
    int count;
    plumb_plain_look looks[PLUMB_MOST_LOOKS];
    bool discards;
} plumb_looks;

// Runs the shader on one instance. The first call, on a zeroed *looks, sorts the faces; later ones
// only change the colours.
void plumb_export_sample(plumb_exporting *self, const plumb_draw *draw,
                         const plumb_instance *instance, plumb_looks *looks);

#endif
