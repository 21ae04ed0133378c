// What a shader leaves to the GPU's choice, and which of its code a shot runs.
//
// These calls look into .gdshader code, so load the shot with `originals`: a material that is a C
// port is drawn as it is and says nothing. They judge the picture, whatever view the shot has.
#ifndef PLUMBLINE_HAZARDS_H
#define PLUMBLINE_HAZARDS_H

#include "plumbline/image.h"
#include "plumbline/scene.h"

// ---- Lines

typedef struct plumb_code_line {
    const char *file; // as in plumb_shader.files; it belongs to the context
    int line;
    bool runs; // some of its code ran for a pixel that shows
} plumb_code_line;

typedef struct plumb_code_lines {
    size_t count;
    plumb_code_line lines[]; // by file, then by line; each once
} plumb_code_lines;

// Every line of the shot's shaders that holds part of a function. Declarations outside functions,
// comments, lone braces and text that #if leaves out are not listed. Free *out with free().
plumb_status plumb_shot_lines(plumb_context *context, const plumb_shot *shot,
                              plumb_code_lines **out, plumb_error *err);

// ---- Hazards

typedef struct plumb_hazard {
    const char *kind;   // as docs/hazards.md lists them
    const char *advice; // what happens, and what to do about it
    const char *file;
    int line;
    size_t pixels;    // that would change if a GPU gave another result there
    plumb_region box; // around them
    const plumb_image *picture;
    const plumb_image *map; // the picture dimmed, with those pixels in magenta
} plumb_hazard;

// The hazard and its images last until this returns. A failure ends the search.
typedef plumb_status plumb_hazard_found(void *user, const plumb_hazard *hazard, plumb_error *err);

// Calls `found` for each hazard that reaches a pixel, in the order of files and lines.
plumb_status plumb_shot_hazards(plumb_context *context, const plumb_shot *shot,
                                plumb_hazard_found *found, void *user, plumb_error *err);

#endif
