// Running Godot on a temporary project. Thread-safe.
#ifndef PLUMB_GPU_GODOT_LAUNCH_H
#define PLUMB_GPU_GODOT_LAUNCH_H

#include "plumbline/arena.h"
#include "plumbline/embedded.h"

#define PLUMB_ADD_ON_FOLDER "addons/plumbline/"

typedef struct plumb_launch {
    plumb_arena *arena;
    const char *program; // a path or a name on the PATH; NULL is "godot"
    const char *project; // its folder
    int exit_status;
} plumb_launch;

// Writes a file of the project. A NULL `name` or `text`, from an allocation that failed, is an
// error.
plumb_status plumb_launch_write(const plumb_launch *launch, const char *name, const char *text,
                                plumb_error *err);

// Writes the add-on's scripts into the project.
plumb_status plumb_launch_install_add_on(const plumb_launch *launch, plumb_error *err);

// Runs Godot there and waits. `arguments` ends at NULL. A missing program is PLUMB_ERROR_NOT_FOUND,
// with advice.
plumb_status plumb_launch_run(plumb_launch *launch, const char *const *arguments, plumb_error *err);

// Fails with what Godot printed, after a run that left no results.
plumb_status plumb_launch_explain_silence(const plumb_launch *launch, plumb_error *err);

#endif
