// Draws shots in the real Godot, any number of them in one launch: add them all, run, then take
// the pictures. One thread uses it at a time.
#ifndef PLUMB_GPU_GODOT_GODOT_H
#define PLUMB_GPU_GODOT_GODOT_H

#include "plumbline/scene.h"

typedef struct plumb_godot plumb_godot;

typedef struct plumb_godot_build {
    const char *version, *renderer, *adapter; // as Godot gives them
    bool software;
} plumb_godot_build;

// Whether "Godot VERSION, RENDERER, ADAPTER", as in a capture's Software text, is 4.6 Forward+.
bool plumb_godot_is_modelled(const char *versions);

// `program` is a path or a name on the PATH; NULL is "godot". It and `registry` must outlive the
// result. On PLUMB_OK the caller owns *out; otherwise it is NULL.
plumb_status plumb_godot_open(const char *program, const plumb_registry *registry,
                              plumb_godot **out, plumb_error *err);

// Queues a shot, and keeps no pointer into it. PLUMB_ERROR_UNSUPPORTED says that Godot has no
// counterpart of something in it, and what; other shots can still be added.
plumb_status plumb_godot_add(plumb_godot *godot, const plumb_shot *shot, size_t *ticket,
                             plumb_error *err);

// Launches Godot once. A missing program is PLUMB_ERROR_NOT_FOUND, with advice.
plumb_status plumb_godot_run(plumb_godot *godot, plumb_error *err);

// These three are for after a run that succeeded. The strings live as long as `godot`.
plumb_godot_build plumb_godot_get_build(const plumb_godot *godot);

// Fails with PLUMB_ERROR_UNSUPPORTED as plumb_godot_add does, and with PLUMB_ERROR_INPUT if Godot
// reported an error while it built or drew the shot. On PLUMB_OK the caller owns *out.
plumb_status plumb_godot_get_picture(const plumb_godot *godot, size_t ticket, plumb_image **out,
                                     plumb_error *err);

// Writes that picture as a PNG whose Software text names the Godot and the adapter.
plumb_status plumb_godot_save_picture(const plumb_godot *godot, size_t ticket, const char *path,
                                      plumb_error *err);

// Accepts NULL.
void plumb_godot_close(plumb_godot *godot);

#endif
