// A lighting model in GLSL 4.50, for the OpenGL back end. The files in src/gpu/gl/glsl declare what
// it may read, and the functions that it must define.
#ifndef PLUMBLINE_MODEL_GLSL_H
#define PLUMBLINE_MODEL_GLSL_H

#include "plumbline/embedded.h"
#include "plumbline/texture.h"

typedef struct plumb_model_glsl {
    const plumb_embedded_file *files;
    // The files of each program, in order. Each list ends at NULL.
    const char *const *vertex, *const *fragment, *const *backdrop, *const *tonemap;
    // Makes `model_table`, which is read bilinearly. On PLUMB_OK the caller owns *out.
    plumb_status (*make_table)(plumb_image **out, plumb_error *err);
} plumb_model_glsl;

#endif
