// The steps of a probe. Each draws the pixel again, and sees its fragments in the same order.
#ifndef PLUMB_INSPECT_HISTORY_H
#define PLUMB_INSPECT_HISTORY_H

#include "plumbline/arena.h"
#include "plumbline/probe.h"
#include "views/views.h"

typedef struct plumb_history {
    plumb_probe probe;
    plumb_arena arena;
    PLUMB_LIST(plumb_probed_fragment) fragments;
    bool *may_light; // by light; false only if it cannot add to the pixel
    // The decals whose box holds the winner so far, from the undermost.
    PLUMB_LIST(const struct plumb_frame_decal *) decals;
} plumb_history;

// fragments.c: every fragment with its fate, inputs and outputs, and the winner.
plumb_status plumb_history_find_fragments(plumb_history *history, const plumb_subject *pixel,
                                          plumb_error *err);

// readings.c: the values of those that show.
plumb_status plumb_history_read_values(plumb_history *history, const plumb_subject *pixel,
                                       const plumb_shot *shot, const plumb_shot *original,
                                       plumb_error *err);

#endif
