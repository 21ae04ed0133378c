// A scene's `imported`: where a snapshot came from.
#ifndef PLUMB_SCENE_IMPORTED_H
#define PLUMB_SCENE_IMPORTED_H

#include "plumbline/node.h"
#include "scene/scene_file.h"

extern const char *const plumb_imported_keys[];

// Checks the key, which may be absent, and keeps what the scene needs of it.
void plumb_read_imported(plumb_scene *scene, const plumb_node *imported);

// The path of a file of the project that the scene at `scene_path` came from. NULL if it is no
// snapshot, or if memory runs out.
char *plumb_imported_path(plumb_arena *arena, const char *scene_path, const json_t *scene,
                          const char *name);

// A top-level value of a snapshot as its file has it; NULL for any other scene. Its `params` may
// name uniforms that a shader has yet to get, or has lost, which an override may not.
const json_t *plumb_imported_section(const json_t *written, const char *key);

// Whether a script may have set this global uniform, to a value that the import was not told.
bool plumb_imported_lacks_global(const json_t *scene, const char *name);

#endif
