// The buildings of one shot, as the steps that make them share them.
#ifndef PLUMB_REF_WORLD_WORLD_H
#define PLUMB_REF_WORLD_WORLD_H

#include "world/building.h"

typedef struct plumb_world {
    PLUMB_LIST(plumb_building) buildings;
    PLUMB_LIST(struct plumb_district) districts; // large buildings and cities: see ref/city
    bool visited;                                // the scene's `visit` has set the viewpoint
    size_t on_streets;                           // how many of them
    plumb_viewpoint viewpoint;                   // set once the buildings are designed
    const struct plumb_world_light *light;       // set just before they are staged
} plumb_world;

// Fails at the node if a scene may not have so many.
bool plumb_check_building_count(const plumb_node *node, size_t count);

// Whether an item of `buildings` has the kind "street", or "city".
bool plumb_is_street(const plumb_node *entry);
bool plumb_is_city(const plumb_node *entry);

// Sets `look` and `roofing` as the entry says, or else as is usual for the site's kind.
void plumb_read_looks(plumb_building *site, const plumb_node *entry);

// Adds a copy of `site`, whose lists are empty. Earlier buildings may move. NULL after a failure.
plumb_building *plumb_world_add(plumb_world *world, const plumb_node *entry,
                                const plumb_building *site);

// Makes an object of each kind, form and finish among the pieces that are not hidden, named
// BUILDING/KIND, with a material named BUILDING/FINISH, or FINISH if that is shared.
void plumb_stage_building(plumb_making *making, const plumb_node *entry,
                          const plumb_building *building);

#endif
