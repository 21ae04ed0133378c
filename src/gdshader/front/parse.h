// Reads Godot 4.6's shading language. Thread-safe.
#ifndef PLUMB_GDSHADER_FRONT_PARSE_H
#define PLUMB_GDSHADER_FRONT_PARSE_H

#include "gdshader/front/tree.h"
#include "plumbline/arena.h"

typedef struct gd_source {
    const char *path; // named in errors; includes are found from it
    const char *text; // NULL to read the file at `path`
    // Defined before the first line: NAME or NAME=VALUE, separated by spaces. Optional.
    const char *macros;
} gd_source;

// Preprocesses, parses and checks a shader. The tree lives in the arena and keeps no argument. An
// error reads "file:line: cause". What Godot rejects is PLUMB_ERROR_INPUT, a shader that is neither
// spatial nor canvas_item PLUMB_ERROR_UNSUPPORTED, and one past limits.h PLUMB_ERROR_LIMIT.
plumb_status plumb_gd_parse(plumb_arena *arena, const gd_source *source, const gd_shader **out,
                            plumb_error *err);

#endif
