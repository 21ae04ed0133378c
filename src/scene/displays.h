// Pictures that a scene has drawn for it: text, another scene, and its own previous frame.
#ifndef PLUMB_SCENE_DISPLAYS_H
#define PLUMB_SCENE_DISPLAYS_H

#include "scene/draft.h"
#include "scene/drawn.h"

struct plumb_loading;

// One of them in a shot.
typedef struct plumb_display {
    json_t *place; // in the expanded document; see plumb_place_of
    plumb_drawing *drawing;
    plumb_draft draft;          // zeroed unless it is a scene
    const char *originals_root; // the assets' own when it was drawn
} plumb_display;

// All that a shot holds of them. Zeroed, it is empty.
typedef struct plumb_displays {
    PLUMB_LIST(plumb_display) list;
    PLUMB_LIST(plumb_texture *) textures;
    plumb_origins origins;
    int scenes, depth; // as in plumb_drawing, without the shot's own
    int64_t pixels;    // in the shot's own
    bool remembers;    // one of them depends on an earlier frame
} plumb_displays;

// Each list ends at NULL.
extern const char *const plumb_text_keys[], *const plumb_letter_style_names[];
extern const char *const plumb_align_names[], *const plumb_valign_names[];

#define PLUMB_PREVIOUS_FRAME "previous_frame"

// Whether the JSON asks for one.
bool plumb_is_display(const json_t *json);

// The shot holds the image. It may have `other_keys` too, a list that may be NULL. NULL after a
// failure.
const plumb_image *plumb_load_display(struct plumb_loading *loading, const plumb_node *node,
                                      const char *const *other_keys);

// Loads the scene that a display shows. On PLUMB_OK the caller owns *out, which the display's shot
// must outlive.
plumb_status plumb_display_load_scene(plumb_context *context, const plumb_display *display,
                                      plumb_shot **out, plumb_error *err);

// Visits a shot, and then each scene that it shows, at any depth. `place` is NULL for the first;
// for the others it says where the scene around them asks for them.
typedef plumb_status plumb_scene_visit(void *user, const plumb_shot *shot, const json_t *place,
                                       plumb_error *err);
plumb_status plumb_shot_visit_scenes(plumb_context *context, const plumb_shot *shot,
                                     plumb_scene_visit *visit, void *user, plumb_error *err);

void plumb_displays_free(plumb_displays *displays);

#endif
