// Finding a place in the world by its building, storey, use or number.
#ifndef PLUMB_REF_CITY_PLACES_H
#define PLUMB_REF_CITY_PLACES_H

#include "city/city.h"
#include "city/floor.h"

// After the uses of rooms.
enum {
    PLUMB_PLACE_DOOR = PLUMB_USE_COUNT,
    PLUMB_PLACE_STREET,
    PLUMB_PLACE_ALLEY,
    PLUMB_PLACE_WALKWAY,
    PLUMB_PLACE_UNSTATED, // a large building's hallway, or any room of a house
};

typedef struct plumb_place_request {
    const char *building; // a name, a kind, or NULL
    int storey, place, number;
    int index; // how many matches are still to be passed over
} plumb_place_request;

typedef struct plumb_found_place {
    plumb_building building; // a large one has no rooms yet
    const plumb_plan *plan;  // NULL for a house
    bool furnished;
    int storey;
    int room;              // of a house, or of the plan's floor
    plumb_stretch doorway; // the one that was asked for, if any
} plumb_found_place;

plumb_place_request plumb_read_place(const plumb_node *node, const char *const *keys);

// Fails `node`, and gives false, if there is no such place.
bool plumb_find_place(const plumb_node *node, const plumb_world *world, plumb_place_request wanted,
                      plumb_found_place *found);

#endif
