// Holding frames to a check, one after another.
#ifndef PLUMB_INSPECT_CHECKS_H
#define PLUMB_INSPECT_CHECKS_H

#include "plumbline/stats.h"

#include <jansson.h>

typedef struct plumb_figure {
    char text[32];
} plumb_figure;

plumb_figure plumb_figure_of(float number);

// Holds this one frame to all of the check but its `change`. If it passes, the caller owns *stats;
// otherwise that is NULL.
plumb_status plumb_check_frame(plumb_context *context, const plumb_shot *shot, size_t index,
                               plumb_check_result *out, plumb_stats **stats, plumb_error *err);

// One check along a film. Start it as {.index = INDEX}.
typedef struct plumb_check_run {
    size_t index;
    bool failed;
    plumb_error finding;
    int first_frame, frames_seen;
    json_t *before; // each group's statistics in the frame before
    plumb_interval means, extremes;
    size_t comparisons;
    float greatest_change; // of the first statistic that is bounded
    int greatest_change_at;
} plumb_check_run;

// Takes the frames in order. It passes over those that the check leaves out, and all after a
// failure.
plumb_status plumb_check_run_step(plumb_context *context, const plumb_shot *frame,
                                  plumb_check_run *run, plumb_error *err);

// Frees what the run holds. `shot` is any frame of the film, and lends the result its name.
plumb_check_result plumb_check_run_end(plumb_check_run *run, const plumb_shot *shot);

#endif
