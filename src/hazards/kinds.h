// What is said of each kind of hazard, and what a GPU may give for it.
#ifndef PLUMB_HAZARDS_KINDS_H
#define PLUMB_HAZARDS_KINDS_H

#include "gdshader/trace/trace.h"

typedef struct plumb_hazard_kind {
    const char *name, *advice;
    int trials; // how many of the GD_TRIALS results are worth drawing
} plumb_hazard_kind;

const plumb_hazard_kind *plumb_hazard_kind_of(gd_hazard_kind kind);

#endif
