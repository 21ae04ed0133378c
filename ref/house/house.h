// Seeded houses, towers and works, and streets of them.
#ifndef PLUMB_REF_HOUSE_HOUSE_H
#define PLUMB_REF_HOUSE_HOUSE_H

#include "world/world.h"

enum {
    PLUMB_MOST_ON_STREETS = 2000, // buildings, in all of a scene's streets
};

// Fills in a house, tower or works from its seed. The state takes pieces away and moves none.
void plumb_design_house(plumb_building *building);

// Adds the street's buildings to the world, and stages its ground. `site` is what the entry says.
void plumb_design_street(plumb_making *making, plumb_world *world, const plumb_node *entry,
                         const plumb_building *site);

// A copy to stage in place of a building on a street. Far from the eye, where panes are opaque,
// one block stands for all that is inside the walls.
plumb_building plumb_seen_from_street(const plumb_building *building, plumb_vec3 eye);

#endif
