// Which of a shot's parameters can be changed a little with no pixel changing.
#ifndef PLUMB_HAZARDS_NUDGES_H
#define PLUMB_HAZARDS_NUDGES_H

#include "plumbline/scene.h"

#include <stdbool.h>

// One parameter of one shader, in all the materials that have it.
typedef struct plumb_knob {
    const plumb_shader *shader;
    const plumb_param *param;
    bool *noticed;
} plumb_knob;

// Sets `noticed` for each knob that changes the shot's image. Those already set are not tried.
// Reorders the knobs. Unless they are turned `apart`, which is slower, two may hide each other.
plumb_status plumb_shot_nudge(plumb_context *context, const plumb_shot *shot, plumb_knob *knobs,
                              size_t count, bool apart, plumb_error *err);

#endif
