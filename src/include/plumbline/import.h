// Snapshots of a Godot project: making them, and telling when they are stale. docs/godot.md
// describes both.
#ifndef PLUMBLINE_IMPORT_H
#define PLUMBLINE_IMPORT_H

#include "plumbline/gpu.h"

// Sets *stale if the scene is a snapshot and a file that it came from has changed; `err` then names
// the files and the cure. Any other scene is never stale. Thread-safe.
plumb_status plumb_scene_check_sources(const plumb_scene *scene, bool *stale, plumb_error *err);

// What Godot draws in this scene and Plumbline does not, as "glow, rim (Vase)". NULL if there is
// nothing. The scene owns it.
const char *plumb_scene_switched_off(const plumb_scene *scene);

// Zeroed, these are the defaults. A refresh takes all but the first two from each snapshot instead.
typedef struct plumb_import_options {
    const char *godot; // its program; NULL for "godot" on the PATH
    plumb_context_options context;
    // For the shots that do not give their own.
    int width, height;
    int frames;                 // to let the scene settle
    const char *camera;         // a node's path
    const char *const *globals; // "NAME=VALUE", the value in JSON or as #rrggbb
    size_t global_count;
} plumb_import_options;

typedef struct plumb_snapshot {
    const char *scene_path;
    const char *screenshot_path; // NULL if it could not be made again
    // Of the render against the screenshot, as plumb_gpu_compare's; or STALE.
    plumb_verdict verdict;
    const char *message;
    plumb_gpu_finding finding;
    const char *const *switched_off; // ends at NULL
} plumb_snapshot;

typedef struct plumb_import {
    const plumb_snapshot *snapshots;
    size_t count, failed;
} plumb_import;

// Runs `from`, a scene or a capture script, in a copy of the Godot project, and writes a snapshot
// of each shot into `folder`. `options` may be NULL. PLUMB_OK says only that they were written and
// compared: the caller then owns *out, whose `failed` is 0 if all agree with Godot.
plumb_status plumb_import_run(const plumb_registry *registry, const char *project, const char *from,
                              const char *folder, const plumb_import_options *options,
                              plumb_import **out, plumb_error *err);

// The same for each snapshot at or below `path`, as it was first made.
plumb_status plumb_import_refresh(const plumb_registry *registry, const char *path,
                                  const plumb_import_options *options, plumb_import **out,
                                  plumb_error *err);

// Accepts NULL.
void plumb_import_destroy(plumb_import *import);

#endif
