// Checks a furnished building from its pieces' boxes alone. It shares no geometry with the placer:
// its walker moves freely, and not on a grid.
#ifndef PLUMB_TESTS_SUPPORT_FURNISHING_H
#define PLUMB_TESTS_SUPPORT_FURNISHING_H

#include "world/building.h"

// NULL, or the first fault, in the building's arena. In each room:
// - furniture is inside, on the grid, and overlaps nothing;
// - a decoration stands on the floor or on something, or hangs on a wall;
// - nothing is in a door's swing, at a flight's end, before a window or in a missing wall;
// - the walker, and the paths too, join every way in to every piece that must be reached.
const char *furnishing_fault(const plumb_building *building);

// How many pieces of a kind a room holds.
int count_in_room(const plumb_building *building, int room, const char *kind);

#endif
