// Where a person can get to. The walker is an upright box along the building's axes, which steps
// along the furniture grid. It passes any doorway of 0.8 m or more, and opens doors.
#ifndef PLUMB_REF_FURNITURE_WALKER_H
#define PLUMB_REF_FURNITURE_WALKER_H

#include "world/building.h"

#define PLUMB_WALKER_WIDTH 0.7f
#define PLUMB_WALKER_HEIGHT 1.8f
#define PLUMB_WALKER_ARM 0.3f

typedef struct plumb_walk plumb_walk;

// Walks all over a storey, through doorways and missing walls and round stairs, pillars, furniture
// and standing decorations. It starts wherever it can touch the box from `low` to `high`, which is
// usually an opening's. `closed` is NULL, or says for each room that it may not be entered. The
// result is in `arena`, and NULL when memory runs out.
plumb_walk *plumb_walk_storey(plumb_arena *arena, const plumb_building *building, int storey,
                              plumb_vec3 low, plumb_vec3 high, const bool *closed);

// Whether it got wholly into the room.
bool plumb_walk_enters(const plumb_walk *walk, const plumb_room *room);

// Whether it came within a step of the box, seen from above.
bool plumb_walk_touches(const plumb_walk *walk, plumb_vec3 low, plumb_vec3 high);

// The index of the first piece that must be reached and cannot be, from its storey's first outer
// door or stairwell; the number of pieces if there is none.
plumb_status plumb_find_unreached(const plumb_building *building, size_t *out, plumb_error *err);

#endif
