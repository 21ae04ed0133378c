// A shot's scene with nothing left in it that only a registry can supply. What Godot can load by
// itself stays as it is, so that its own materials, shapes and importers are what gets compared.
#ifndef PLUMB_GPU_GODOT_PORTABLE_H
#define PLUMB_GPU_GODOT_PORTABLE_H

#include "plumbline/scene.h"

#include <jansson.h>

typedef struct plumb_porter {
    const plumb_registry *registry;
    const char *folder; // receives generated pictures; the built-in files are unpacked in it
    json_t *pictures;   // those written so far: each name's path, or list of paths
    size_t display_count;
} plumb_porter;

// Ports become their originals, generated shapes become arrays, and generated pictures and
// displays become files. On PLUMB_OK the caller owns *out.
plumb_status plumb_portable_scene(plumb_porter *porter, const plumb_shot *shot, json_t **out,
                                  plumb_error *err);

#endif
