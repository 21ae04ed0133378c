// A scene's assertions about its own statistics.
#ifndef PLUMB_SCENE_CHECKS_H
#define PLUMB_SCENE_CHECKS_H

#include "plumbline/stats.h"

// What a check does not assert has a range with no ends.
typedef struct plumb_check {
    const char *name;
    plumb_stats_query query;
    plumb_interval each, mean;
    size_t fewest_pixels, most_pixels;
} plumb_check;

#endif
