// Writing a shot's objects as binary glTF.
#ifndef PLUMBLINE_EXPORT_H
#define PLUMBLINE_EXPORT_H

#include "plumbline/scene.h"

#include <jansson.h>

// Replaces the file atomically. On PLUMB_OK the caller owns *report, which is as `export --json`
// prints it: its `lost` lists what glTF could not hold.
plumb_status plumb_shot_export(plumb_context *context, const plumb_shot *shot, const char *path,
                               json_t **report, plumb_error *err);

enum {
    PLUMB_MOST_CUTS = 8,
};

// A box in a mesh's own space.
typedef struct plumb_cut {
    plumb_vec3 low, high;
} plumb_cut;

// Says what a registered shader discards, so that an export can cut it out of the triangles.
typedef struct plumb_cutter {
    const char *shader;
    // Gives the number of cuts in an instance with this colour and custom data. Thread-safe.
    int (*cuts)(plumb_vec4 color, plumb_vec4 custom, plumb_cut out[PLUMB_MOST_CUTS]);
} plumb_cutter;

// Keeps the pointer, which must outlive the registry. A shader has at most one.
plumb_status plumb_registry_add_cutter(plumb_registry *registry, const plumb_cutter *cutter,
                                       plumb_error *err);

#endif
