// Where the GPU's pictures come from.
#ifndef PLUMB_GPU_PICTURES_H
#define PLUMB_GPU_PICTURES_H

#include "gpu/comparison.h"
#include "gpu/gl/gl.h"
#include "gpu/godot/godot.h"
#include "plumbline/arena.h"

#define PLUMB_CAPTURE_SUFFIX ".godot.png"

typedef struct plumb_pictures {
    const plumb_gpu_options *options;
    plumb_arena *arena; // for the strings of sources
    plumb_gl *gl;
    plumb_godot *godot;
} plumb_pictures;

// One shot's picture, asked for and not yet taken.
typedef struct plumb_picture_order {
    const char *stem; // the path of its stored capture, less the suffix; NULL if none is stored
    size_t ticket;    // Godot's
} plumb_picture_order;

// Opens the source of pictures that have their first two fields. Close them whatever the status.
plumb_status plumb_pictures_open(plumb_pictures *pictures, const plumb_registry *registry,
                                 plumb_error *err);
void plumb_pictures_close(plumb_pictures *pictures);

// PLUMB_ERROR_UNSUPPORTED says that the source cannot draw the shot, and PLUMB_ERROR_NOT_FOUND that
// its stored capture is missing. With Godot, the shot must have been added and run.
plumb_status plumb_pictures_take(plumb_pictures *pictures, const plumb_picture_order *order,
                                 const plumb_gpu_shots *shots, plumb_image **out,
                                 plumb_gpu_source *source, plumb_error *err);

// Under `keep`, stores in place of a capture the reason why Godot cannot draw its shot.
plumb_status plumb_pictures_keep_skip(plumb_pictures *pictures, const plumb_picture_order *order,
                                      const char *reason, plumb_error *err);

#endif
