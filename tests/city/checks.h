// Checks that know the rules and not the generator: they see rectangles, uses and doors alone, and
// find the units for themselves. Each gives NULL, or the rule that is broken.
#ifndef PLUMB_TESTS_CITY_CHECKS_H
#define PLUMB_TESTS_CITY_CHECKS_H

#include "city/floor.h"

// Rooms tile the outline and their units, and doors lie in the walls between their rooms.
const char *tiling_fault(const plumb_floor *floor, plumb_plot outline);

// Every room is joined to the hallway, and no route from a street door, a walkway, a flight or
// another unit crosses a private unit.
const char *route_fault(const plumb_floor *floor, plumb_building_kind kind);

// A private unit has the rooms and the doors of its function, and reaches an outer wall.
const char *unit_fault(const plumb_floor *floor, plumb_building_kind kind, plumb_plot outline);

// Unique, odd at the front, and in the storey's hundred.
const char *number_fault(const plumb_floor *floor, int storey);

// The walker gets from the hallway into each room, and to each outer door, of a building that has
// one storey built. It keeps out of other people's rooms on its way to those doors.
const char *walking_fault(const plumb_building *building, int storey);

#endif
