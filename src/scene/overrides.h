// Changing a scene's JSON by path, as a shot and --set do.
#ifndef PLUMB_SCENE_OVERRIDES_H
#define PLUMB_SCENE_OVERRIDES_H

#include "plumbline/status.h"

#include <jansson.h>
#include <stdbool.h>

// A run of overrides on one document. Start it as {.root = JSON}.
typedef struct plumb_overriding {
    json_t *root;
    json_t *names;   // for each top-level list, each name's indices, made when first needed
    json_t *removed; // and in order, those of its indices whose items have gone since
    bool by_tracks;  // any other override stops the tracks that would undo it
} plumb_overriding;

void plumb_overriding_end(plumb_overriding *run);

// Puts a copy of `value` at `path`; null removes what is there. Missing keys are created, and
// loading the result tells whether they mean anything.
plumb_status plumb_override(plumb_overriding *run, const char *path, const json_t *value,
                            plumb_error *err);

// The same for "PATH=VALUE", where a value that is not JSON is a string.
plumb_status plumb_override_from_text(plumb_overriding *run, const char *assignment,
                                      plumb_error *err);

#endif
