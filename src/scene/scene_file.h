// A scene as its file has it, and the document that one shot makes of it.
#ifndef PLUMB_SCENE_SCENE_FILE_H
#define PLUMB_SCENE_SCENE_FILE_H

#include "plumbline/scene.h"
#include "scene/assets.h"

#define PLUMB_SCENE_SUFFIX ".scene.json"

struct plumb_scene {
    plumb_arena arena;
    const char *path;
    // These two are NULL for a file that is only previewed.
    const char *text;
    json_t *json;
    const char **shot_names;
    size_t shot_count;
    const char *switched_off; // of a snapshot, or NULL
    const char *disagreement; // of a snapshot with Godot's screenshot, or NULL
};

// Its owner releases the members, which are shared and must not be changed.
typedef struct plumb_document {
    json_t *written;    // before any override
    json_t *overridden; // by the shot, the options and, in a loaded shot, the tracks
    json_t *expanded;   // with what generators made in place of their keys
} plumb_document;

// *out starts zeroed, and needs plumb_document_release whatever the result.
plumb_status plumb_document_make(plumb_assets *assets, const plumb_scene *scene,
                                 const plumb_shot_options *options, plumb_document *out,
                                 plumb_error *err);

void plumb_document_release(plumb_document *document);

// Whether the path is a glTF file's.
bool plumb_is_model_path(const char *path);

// Whether plumb_preview_make takes such a file.
bool plumb_preview_accepts(const char *path);

// The scene that shows a model, a shader or a material. On PLUMB_OK the caller owns *out.
plumb_status plumb_preview_make(plumb_assets *assets, const char *path, json_t **out,
                                plumb_error *err);

#endif
