// The uid:// names that Godot gives to a project's files.
#ifndef PLUMB_ASSETS_GODOT_UID_H
#define PLUMB_ASSETS_GODOT_UID_H

#include "plumbline/arena.h"

// The file that has `uid` in the project whose project.godot is `project`. It is an error if none
// has it, or several. Thread-safe.
plumb_status plumb_uid_find(plumb_arena *arena, const char *project, const char *uid,
                            const char **out, plumb_error *err);

#endif
