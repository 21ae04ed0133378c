// Scenes, and rendering their shots.
#ifndef PLUMBLINE_SCENE_H
#define PLUMBLINE_SCENE_H

#include "plumbline/registry.h"

// Worker threads, frame memory, and the assets decoded so far. One thread uses it at a time;
// several contexts may work at once. It takes files not to change while it lives.
typedef struct plumb_context plumb_context;

// Zeroed, these are the defaults. Neither changes a pixel.
typedef struct plumb_context_options {
    int threads; // 0 for one on each processor
    plumb_isa isa;
} plumb_context_options;

// `registry` must outlive the context; `options` may be NULL. On PLUMB_OK the caller owns *out.
plumb_status plumb_context_create(const plumb_registry *registry,
                                  const plumb_context_options *options, plumb_context **out,
                                  plumb_error *err);

// Accepts NULL.
void plumb_context_destroy(plumb_context *context);

// A scene file, parsed but with none of its assets read. Threads may share one.
typedef struct plumb_scene plumb_scene;

// Opens a scene file, or makes a scene that shows a .gltf, .glb, .gdshader or .tres file. On
// PLUMB_OK the caller owns *out.
plumb_status plumb_scene_open(const char *path, plumb_scene **out, plumb_error *err);

// The same for JSON text. `path` names it in messages and anchors its relative paths.
plumb_status plumb_scene_parse(const char *text, const char *path, plumb_scene **out,
                               plumb_error *err);

// Accepts NULL.
void plumb_scene_destroy(plumb_scene *scene);

// The entries of `shots`, in the file's order; there may be none. The scene owns the names.
size_t plumb_scene_shot_count(const plumb_scene *scene);
const char *plumb_scene_shot_name(const plumb_scene *scene, size_t index);

// Zeroed, these ask for the scene as it is written.
typedef struct plumb_shot_options {
    const char *shot;
    const char *const *sets; // "PATH=VALUE", applied in order after the shot's overrides
    size_t set_count;
    const char *view; // a value's name or a debug view's number
    int width, height;
    bool at_frame; // of the film: `frame`, in place of the scene's own
    int frame;
    bool originals; // run each C port's .gdshader in its place
} plumb_shot_options;

// One shot with all its assets, ready to draw.
typedef struct plumb_shot plumb_shot;

// `options` may be NULL. On PLUMB_OK the caller owns *out, which must not outlive the context.
plumb_status plumb_shot_load(plumb_context *context, const plumb_scene *scene,
                             const plumb_shot_options *options, plumb_shot **out, plumb_error *err);

// On PLUMB_OK the caller owns *out, an opaque 8-bit image.
plumb_status plumb_shot_render(plumb_context *context, const plumb_shot *shot, plumb_image **out,
                               plumb_error *err);

// The same into the caller's PLUMB_RGBA8 image, which must have the shot's size. Fresh memory costs
// a simple picture a tenth of its time, so a program that draws many should keep one.
plumb_status plumb_shot_redraw(plumb_context *context, const plumb_shot *shot, plumb_image *image,
                               plumb_error *err);

// The shot as a scene file: all overrides applied, no `shots`, and paths relative to the scene's
// own. On PLUMB_OK the caller frees *out with free().
plumb_status plumb_shot_to_json(const plumb_shot *shot, char **out, plumb_error *err);

// Accepts NULL.
void plumb_shot_destroy(plumb_shot *shot);

// Loads, renders and frees one shot.
plumb_status plumb_scene_render(plumb_context *context, const plumb_scene *scene,
                                const plumb_shot_options *options, plumb_image **out,
                                plumb_error *err);

#endif
