// A material as a file describes it, before it is bound to a shader's parameters.
#ifndef PLUMB_ASSETS_MATERIAL_SPEC_H
#define PLUMB_ASSETS_MATERIAL_SPEC_H

#include "plumbline/texture.h"

#include <jansson.h>

#define PLUMB_MIN_PRIORITY (-128)
#define PLUMB_MAX_PRIORITY 127

// The longest chain of materials through next_pass.
#define PLUMB_MAX_PASSES 16

// A texture parameter whose pixels are already in memory.
typedef struct plumb_texture_spec {
    const char *param;
    const plumb_image *image;
    bool mipmaps;
    bool has_sampler; // otherwise the parameter's own hints apply
    plumb_sampler_state sampler;
    size_t element; // of an array of samplers
} plumb_texture_spec;

typedef struct plumb_material_spec plumb_material_spec;

// Whatever loaded the spec owns all that it points to.
struct plumb_material_spec {
    const char *name;
    const char *shader;      // a registered name, or a path that opens from the working folder
    const char *shader_text; // a shader written inside another file, whose path `shader` then is
    // As a scene's `params`, with paths that open from the working folder. An array of numbers is
    // a vector and is taken as it is; {"color": [r, g, b, a]} is an sRGB colour, like "#rrggbbaa".
    json_t *params;
    const plumb_texture_spec *textures;
    size_t texture_count;
    int priority;
    const plumb_material_spec *next_pass;
    // As in Godot, values are then converted to the uniforms' types, and unknown names are skipped.
    bool saved_by_godot;
};

#endif
