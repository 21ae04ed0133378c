// Paths as Godot's files write them.
#ifndef PLUMB_ASSETS_GODOT_PATH_H
#define PLUMB_ASSETS_GODOT_PATH_H

#include "plumbline/arena.h"

// The file that `written` means inside `file`: a res:// or uid:// path is in the project of the
// nearest project.godot, and any other relative one starts from the file's folder. Thread-safe.
plumb_status plumb_path_resolve(plumb_arena *arena, const char *file, const char *written,
                                const char **out, plumb_error *err);

#endif
