// Paths that need not exist. Thread-safe.
#ifndef PLUMB_BASE_PATHS_H
#define PLUMB_BASE_PATHS_H

#include "plumbline/arena.h"

// The absolute path, with links resolved in as much of it as exists, but for a link to a file that
// is its last name. NULL if memory runs out.
char *plumb_path_locate(plumb_arena *arena, const char *path);

// `name` in `folder`, with one slash between. An empty folder is the working one, and an empty name
// leaves a prefix for others. NULL if memory runs out.
char *plumb_path_join(plumb_arena *arena, const char *folder, const char *name);

// Whether an absolute path is `folder` or lies in it.
bool plumb_path_is_within(const char *path, const char *folder);

// `path` as seen from `folder`. Both are absolute, with no "." or ".." in them. NULL if memory runs
// out.
char *plumb_path_relative(plumb_arena *arena, const char *folder, const char *path);

// The byte that a URI's %XX at `text` stands for, or -1 if none starts there.
int plumb_percent_escape(const char *text);

#endif
