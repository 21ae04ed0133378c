// Writes a checked shader as GLSL 4.50. Thread-safe.
#ifndef PLUMB_GDSHADER_GLSL_GLSL_H
#define PLUMB_GDSHADER_GLSL_GLSL_H

#include "gdshader/layout.h"

#include <stdio.h>

// Writes run_vertex(), or run_fragment() and run_light(), with all that they need. The shader's own
// names all start with gd_. The text before it must declare:
// - the built-ins, as global variables with Godot's names;
// - PARAMS_BINDING, and FIRST_SAMPLER_UNIT, to which each sampler's index in the layout is added;
// - `carried`, whose arrays `vec4 smooth_words[]` and `uvec4 flat_words[]` hold the varyings;
// - `vec4 watched`, if `watched` is a value's index and not PLUMB_NO_VALUE.
// Returns false if memory runs out.
bool plumb_gd_write_glsl(FILE *out, const gd_layout *layout, gd_stage stage, int watched);

// The words of the uniform block that such a text declares, made from a material's parameters. The
// caller frees them. NULL if memory runs out.
uint32_t *plumb_gd_pack_glsl_params(const gd_layout *layout, const void *params, size_t *out_bytes);

#endif
