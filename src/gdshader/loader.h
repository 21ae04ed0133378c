// Compiles a .gdshader into a plumb_shader. Thread-safe.
#ifndef PLUMB_GDSHADER_LOADER_H
#define PLUMB_GDSHADER_LOADER_H

#include "gdshader/front/parse.h"
#include "gdshader/vm/program.h"

// Without `optimise` the shader gives the same results, slowly: it is what the optimiser is checked
// against. On PLUMB_OK the caller frees *out with its `destroy`.
plumb_status plumb_gd_load(const gd_source *source, bool optimise, plumb_shader **out,
                           plumb_error *err);

struct gd_layout;

// Compiles every stage into `arena`, *out and *code, which start zeroed. Release the two
// whatever the status.
plumb_status plumb_gd_compile(const struct gd_layout *layout, int watched, bool optimise,
                              plumb_arena *arena, vm_program *out, vm_code *code, plumb_error *err);
void plumb_gd_release(const vm_program *program, const vm_code *code);

// The tree and layout of a loaded shader, which owns them; NULL for any other shader.
const struct gd_layout *plumb_gd_layout_of(const plumb_shader *shader);

#endif
