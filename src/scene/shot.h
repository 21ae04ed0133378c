// What a loaded shot holds.
#ifndef PLUMB_SCENE_SHOT_H
#define PLUMB_SCENE_SHOT_H

#include "scene/checks.h"
#include "scene/displays.h"
#include "scene/generation.h"
#include "scene/scene_file.h"
#include "views/views.h"

struct plumb_shot {
    plumb_frame frame;
    plumb_debug_view view;                // zeroed for the picture itself
    const char *path;                     // of its scene
    plumb_document document;              // the frame's names point into it
    struct plumb_held_radiance *radiance; // of its sky, or NULL
    plumb_assets *assets;                 // which it holds
    plumb_arena arena;
    plumb_draft draft; // whose text is in the arena
    plumb_film film;
    plumb_displays displays;
    plumb_cache fleeting_shapes; // see plumb_assets
    plumb_generation generation;
    plumb_path_list files; // all that it was loaded from, or looked for, but its scene
    PLUMB_LIST(plumb_material) materials;
    size_t prepared_count; // of the first materials
    PLUMB_LIST(plumb_draw) draws;
    PLUMB_LIST(plumb_check) checks; // those that apply to it
    PLUMB_LIST(plumb_mesh *) inline_meshes;
    const plumb_mesh **object_meshes; // for each of `objects`; NULL for a glTF file
};

// The draft's outer one, if it has any, must outlive *out.
plumb_status plumb_shot_load_draft(plumb_context *context, const plumb_draft *draft,
                                   plumb_shot **out, plumb_error *err);

#endif
