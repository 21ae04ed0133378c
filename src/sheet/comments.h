#ifndef PLUMB_SHEET_COMMENTS_H
#define PLUMB_SHEET_COMMENTS_H

#include "plumbline/arena.h"
#include "plumbline/shader.h"

// What each parameter means: a port's own words, or the /** comment */ before a uniform.
plumb_status plumb_param_docs(plumb_arena *arena, const plumb_shader *shader, const char ***out,
                              plumb_error *err);

#endif
