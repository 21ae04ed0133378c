// Filling a parameter block from JSON, guided by its plumb_param table alone.
#ifndef PLUMB_SCENE_BINDING_H
#define PLUMB_SCENE_BINDING_H

#include "scene/loading.h"

typedef struct plumb_binding {
    plumb_loading *loading;
    const plumb_param *table;
    size_t count;
    char *block;
    bool linear;            // colours and source_color textures are decoded from sRGB
    bool skips_unknown;     // names that the table lacks, or has in another scope
    const json_t *optional; // an object, or NULL, whose keys are skipped in the same way
    bool coerces; // values of another length or kind are converted, as Godot converts them
} plumb_binding;

// For a block of the material's shader.
plumb_binding plumb_binding_for(plumb_loading *loading, const plumb_bound_material *material,
                                void *block);

// NULL if there is none.
const plumb_param *plumb_param_find(const plumb_param *table, size_t count, const char *name);

// The numbers in one element, and the elements.
size_t plumb_param_components(const plumb_param *param);
size_t plumb_param_elements(const plumb_param *param);

// One number of the default, as the shader has it written.
double plumb_param_initial(const plumb_param *param, size_t index);

// Sets every number in the block to its default. Samplers are left empty.
void plumb_bind_defaults(const plumb_binding *binding);

// Sets one parameter. Null leaves it as it is.
void plumb_bind_value(const plumb_binding *binding, const plumb_param *param,
                      const plumb_node *node);

// The parameter that the key of `node` names. NULL, after failing unless the binding skips unknown
// names, if there is none in `scope`.
const plumb_param *plumb_binding_find(const plumb_binding *binding, const plumb_node *node,
                                      plumb_param_scope scope);

// Sets the parameters that an object, which may be absent, names.
void plumb_bind_values(const plumb_binding *binding, const plumb_node *values,
                       plumb_param_scope scope);

// Sets one sampler of a parameter.
void plumb_bind_texture(const plumb_binding *binding, const plumb_param *param, size_t element,
                        const plumb_node *node);

// Sets a sampler from pixels in memory. `params` is where failures are put.
void plumb_bind_texture_spec(const plumb_binding *binding, const plumb_node *params,
                             const plumb_texture_spec *spec);

// Gives each sampler that is still empty its default.
void plumb_bind_default_textures(const plumb_binding *binding, const plumb_node *node);

// The texture that a path, a picture's name or a list of them stands for.
const plumb_texture *plumb_load_texture(plumb_loading *loading, const plumb_node *node,
                                        const plumb_texture_options *options);

// Sets every global uniform. `shader_path` may be NULL; a missing value fails at `node`.
void plumb_bind_globals(const plumb_binding *binding, const plumb_node *node,
                        const char *shader_path);

// Fails for an entry of `globals` whose name must be a mistake.
void plumb_check_globals(plumb_loading *loading);

#endif
