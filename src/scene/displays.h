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
    plumb_draft draft; // zeroed unless it is a scene
} plumb_display;

// All that a shot holds of them. Zeroed, it is empty.
typedef struct plumb_displays {
    PLUMB_LIST(plumb_display) list;
    PLUMB_LIST(plumb_texture *) textures;
    int scenes, depth; // as in plumb_drawing, without the shot's own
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

void plumb_displays_free(plumb_displays *displays);

#endif
