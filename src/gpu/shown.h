// Scenes that a shot shows as textures. The GPU is given the reference's pixels for those, so each
// is also drawn and compared by itself, once in a run.
#ifndef PLUMB_GPU_SHOWN_H
#define PLUMB_GPU_SHOWN_H

#include "gpu/pictures.h"
#include "scene/cache.h"

// Fill the first two fields, and free `known` at the end.
typedef struct plumb_gpu_shown {
    plumb_context *context;
    plumb_pictures *pictures;
    plumb_cache known;
} plumb_gpu_shown;

// The caller owns the two pointers, whatever the status.
typedef struct plumb_shown_outcome {
    plumb_gpu_comparison *failure; // of the first scene that fails, or NULL
    plumb_image *picture;          // the GPU's, of that scene
    plumb_error skipped;           // names a scene that the source cannot draw, or is empty
} plumb_shown_outcome;

// Adds them to Godot's launch.
plumb_status plumb_gpu_shown_order(plumb_gpu_shown *shown, const plumb_shot *shot,
                                   plumb_error *err);

// Does nothing for stored pictures. *out starts zeroed.
plumb_status plumb_gpu_shown_compare(plumb_gpu_shown *shown, const plumb_shot *shot,
                                     plumb_shown_outcome *out, plumb_error *err);

#endif
