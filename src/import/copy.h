// Godot writes into any project that it opens, so it is given a copy.
#ifndef PLUMB_IMPORT_COPY_H
#define PLUMB_IMPORT_COPY_H

#include "plumbline/arena.h"

// The copy's user://, below the system's place for such data.
#define PLUMB_USER_FOLDER "plumbline-import"

// Fills the empty folder `copy`. Sets *needs_editor if Godot's editor must import or index
// something before a game can run there. Both paths are absolute.
plumb_status plumb_project_copy(plumb_arena *arena, const char *project, const char *copy,
                                bool *needs_editor, plumb_error *err);

#endif
