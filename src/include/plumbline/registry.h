// Everything that a scene can name but the tool does not itself know. Fill a registry on one
// thread; after that, any number of threads may share it.
#ifndef PLUMBLINE_REGISTRY_H
#define PLUMBLINE_REGISTRY_H

#include "plumbline/environment.h"
#include "plumbline/mesh.h"
#include "plumbline/shader.h"

typedef struct plumb_registry plumb_registry;
struct plumb_model_kernels;

typedef struct plumb_lighting_model {
    const char *name;
    const struct plumb_model_kernels *kernels[PLUMB_ISA_COUNT];
    const struct plumb_model_glsl *glsl; // see model_glsl.h; optional
    // On PLUMB_OK the caller owns *out, which the sky's texture must outlive. Optional.
    plumb_status (*create_radiance)(const plumb_sky *sky, plumb_radiance **out, plumb_error *err);
} plumb_lighting_model;

// A generated texture, which a scene names in place of an image path.
typedef struct plumb_picture {
    const char *name, *doc;
    int layer_count;
    // On PLUMB_OK the caller owns *out.
    plumb_status (*generate)(int layer, plumb_image **out, plumb_error *err);
} plumb_picture;

// A generated mesh, which a scene names in place of a glTF path: by its name alone, or as
// {"shape": NAME, PARAMETER: VALUE, ...}.
typedef struct plumb_shape {
    const char *name, *doc;
    const plumb_param *params;
    size_t param_count, params_size;
    // On PLUMB_OK the caller owns *out, whose bounds are set.
    plumb_status (*generate)(const void *params, plumb_mesh **out, plumb_error *err);
} plumb_shape;

// Turns a shader file into a plumb_shader, which the caller frees with its `destroy`.
typedef struct plumb_shader_loader {
    const char *extension; // with its dot
    // Compiles `text` if it is given, else the file at `path`. `macros` is NULL or lists names to
    // define, separated by spaces.
    plumb_status (*load)(const char *path, const char *text, const char *macros, plumb_shader **out,
                         plumb_error *err);
} plumb_shader_loader;

// A registry that holds only the built-in shapes and test card. On PLUMB_OK the caller owns *out.
plumb_status plumb_registry_create(plumb_registry **out, plumb_error *err);

// Accepts NULL.
void plumb_registry_destroy(plumb_registry *registry);

// Each keeps the pointer, which must outlive the registry. A name that is taken is an error.
plumb_status plumb_registry_add_shader(plumb_registry *registry, const plumb_shader *shader,
                                       plumb_error *err);
plumb_status plumb_registry_add_picture(plumb_registry *registry, const plumb_picture *picture,
                                        plumb_error *err);
plumb_status plumb_registry_add_shape(plumb_registry *registry, const plumb_shape *shape,
                                      plumb_error *err);
plumb_status plumb_registry_add_loader(plumb_registry *registry, const plumb_shader_loader *loader,
                                       plumb_error *err);
void plumb_registry_set_lighting(plumb_registry *registry, const plumb_lighting_model *model);

// In the order in which they were added. NULL past the last.
const plumb_picture *plumb_registry_picture(const plumb_registry *registry, size_t index);

// Adds the reference world: Godot's lighting, the C ports, and their pictures and shapes.
plumb_status plumb_register_reference(plumb_registry *registry, plumb_error *err);

// Adds the loader of .gdshader files.
plumb_status plumb_register_gdshader(plumb_registry *registry, plumb_error *err);

#endif
