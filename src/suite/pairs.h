// The shots of two sides, matched by name.
#ifndef PLUMB_SUITE_PAIRS_H
#define PLUMB_SUITE_PAIRS_H

#include "plumbline/judge.h"
#include "scene/cache.h"
#include "suite/suite.h"

// Start it with each suite's `arena` and `path`. Close it whatever the status.
typedef struct plumb_pairs {
    plumb_suite sides[2];
    plumb_cache by_name[2]; // each side's plumb_suite_shot
    plumb_suite chosen;     // one shot for each name, from either side
} plumb_pairs;

// With `may_be_new`, a before that does not exist has no shots. A scene that does not parse becomes
// one of its side's faults, and none of its shots is chosen.
plumb_status plumb_pairs_find(plumb_pairs *pairs, const plumb_judge_options *options,
                              bool may_be_new, plumb_error *err);

// NULL if that side has no such shot.
const plumb_suite_shot *plumb_pairs_get(const plumb_pairs *pairs, int side, const char *name);

void plumb_pairs_close(plumb_pairs *pairs);

#endif
