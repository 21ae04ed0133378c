// A scene's assertions about its own statistics.
#ifndef PLUMB_SCENE_CHECKS_H
#define PLUMB_SCENE_CHECKS_H

#include "plumbline/stats.h"

// Those whose change can be bounded: mean, min, max and pixels. The names end at NULL.
#define PLUMB_STATISTIC_COUNT 4
extern const char *const plumb_statistic_names[];

// What a check does not assert has a range with no ends.
typedef struct plumb_check {
    const char *name;
    plumb_stats_query query;
    plumb_interval each, mean;
    size_t fewest_pixels, most_pixels;
    bool over_film; // it holds from `first_frame` to `last_frame`, whichever frame the shot shows
    int first_frame, last_frame;
    bool bounds_change;
    float most_change[PLUMB_STATISTIC_COUNT]; // from one frame to the next
} plumb_check;

#endif
