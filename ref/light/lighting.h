// Lighting a world: the sky of its hour, and the rooms of its buildings.
#ifndef PLUMB_REF_LIGHT_LIGHTING_H
#define PLUMB_REF_LIGHT_LIGHTING_H

#include "light/budget.h"
#include "world/world.h"

typedef struct plumb_world_light {
    float hour, darkness;
    plumb_light_rules rules;
    plumb_light_plan *plans; // one for each building
    plumb_light_budget budget;
} plumb_world_light;

// Sets the world's `light`. Its buildings must be whole, and not yet staged.
void plumb_light_world(plumb_making *making, const plumb_node *scene, plumb_world *world);

// These add to what `inspect` says of a world, and of a building and its `rooms`. Each takes
// its JSON and gives it back, or NULL when memory runs out.
json_t *plumb_describe_world_light(const plumb_world *world, json_t *description);
json_t *plumb_describe_building_light(const plumb_world *world, const plumb_building *building,
                                      json_t *description);

#endif
