// The steps that turn a shot's JSON into a frame, and the state that they share.
#ifndef PLUMB_SCENE_LOADING_H
#define PLUMB_SCENE_LOADING_H

#include "plumbline/node.h"
#include "scene/assets.h"
#include "scene/shot.h"

// A material with its parameters set, but not yet in the frame.
typedef struct plumb_bound_material {
    const char *name;
    const plumb_shader *named_shader; // the one that the scene names
    const plumb_shader *shader;       // the one that runs: the same, or its original
    const plumb_param *table;         // of `shader`
    void *params;
    int priority;
    bool lambert; // in place of the shader's own diffuse term
    struct plumb_bound_material *next_pass;
    char *variant_key; // room to try instance uniforms in
    bool in_frame;
    uint32_t frame_index;
} plumb_bound_material;

// A glTF file drawn with one of the frame's materials.
typedef struct plumb_model_use {
    const plumb_model *model;
    uint32_t material;
} plumb_model_use;

typedef struct plumb_loading {
    plumb_context *context; // draws the scenes that textures show
    plumb_assets *assets;
    plumb_shot *shot;    // whose arena and lists receive the results
    plumb_arena scratch; // lasts for the load
    const plumb_node *root;
    bool originals;
    int pass_depth; // of the next_pass being bound
    size_t composed_instances;
    json_t *used_globals;               // a set of names
    const json_t *used_project_globals; // NULL unless a project gave a value
    PLUMB_LIST(plumb_model_use) model_uses;
    // What this load has already made or met.
    plumb_cache named_materials, spec_materials, material_variants, named_meshes;
} plumb_loading;

// A function that returns a pointer returns NULL once anything has failed.

// The file that a path in the scene means, res:// included.
const char *plumb_load_path(plumb_loading *loading, const plumb_node *node, const char *path);

// Makes the document's expanded form from the root, which is its overridden one.
void plumb_run_generators(plumb_loading *loading);

// The size, samples, time, camera, environment and lights.
void plumb_load_setting(plumb_loading *loading);

// A node's `position`, `rotation` and `scale`.
plumb_mat4 plumb_read_transform(const plumb_node *node);

// Binds every entry of `materials`, used or not, so that no mistake in one goes unseen.
void plumb_load_materials(plumb_loading *loading);

// The material that a name, a .tres path or an object stands for.
plumb_bound_material *plumb_load_material(plumb_loading *loading, const plumb_node *node);

// A model's own material; for NULL, Godot's for a surface with none. Failures are put at `node`.
plumb_bound_material *plumb_load_material_spec(plumb_loading *loading, const plumb_node *node,
                                               const plumb_material_spec *spec);

// Makes `material` run its port's original. `material->params` must be the port's.
void plumb_load_original(plumb_loading *loading, const plumb_node *node,
                         plumb_bound_material *material);

// Puts the material in the frame, and gives its index. `values` is NULL or may hold instance
// uniforms.
uint32_t plumb_use_material(plumb_loading *loading, const plumb_node *values,
                            plumb_bound_material *material);

// Reads `view`, once the frame is whole.
void plumb_load_view(plumb_loading *loading);

// A value's name or a view's number, as text that lasts as long as the shot. NULL if it is absent.
const char *plumb_read_view_key(plumb_loading *loading, const plumb_node *node);

// Readies each one's shader.
void plumb_prepare_materials(plumb_loading *loading);

// Makes the tangents that a glTF file lacks, if a prepared material may read them.
void plumb_add_tangents(plumb_loading *loading);

// Every kind of `mesh`, as a model.
const plumb_model *plumb_load_mesh(plumb_loading *loading, const plumb_node *node);

// A model with one part, which lasts for the load.
const plumb_model *plumb_model_of_mesh(plumb_loading *loading, const plumb_node *node,
                                       const char *name, const plumb_mesh *mesh);

void plumb_load_objects(plumb_loading *loading);
void plumb_load_decals(plumb_loading *loading);
void plumb_load_passes(plumb_loading *loading);
void plumb_load_checks(plumb_loading *loading);

#endif
