// Which of a project's files Godot sees, and the uid:// names that it gives them.
#ifndef PLUMB_ASSETS_GODOT_UID_H
#define PLUMB_ASSETS_GODOT_UID_H

#include "base/folders.h"

// Whether `name`, one of a project's sorted `files`, is hidden, or in a folder with a .gdignore or
// a project of its own.
bool plumb_godot_ignores(plumb_arena *scratch, const plumb_path_list *files, const char *name);

// The file that has `uid` in the project whose project.godot is `project`. It is an error if none
// has it, or several. Thread-safe.
plumb_status plumb_uid_find(plumb_arena *arena, const char *project, const char *uid,
                            const char **out, plumb_error *err);

// Whether a file of this name can give a uid to itself, or to the file that it lies beside.
bool plumb_uid_may_declare(const char *path);

// If the file at `path`, which holds `text`, declares `uid`: how much of `path` names the file that
// has it. Otherwise 0.
size_t plumb_uid_owner(const char *path, const char *text, const char *uid);

#endif
