// The scene keys that ask for furniture.
#ifndef PLUMB_REF_FURNITURE_SCENES_H
#define PLUMB_REF_FURNITURE_SCENES_H

#include "world/world.h"

// Each ends at NULL.
extern const char *const plumb_furnishing_names[]; // the choices of a building's `furniture`
extern const char *const plumb_exhibit_keys[];     // of an item of `showroom`

// Furnishes the houses, towers and works as their entries in `list` say, once the world has its
// viewpoint. A saved design keeps the furniture that it has. `all_are_near` is for a map, which may
// be of any of them.
void plumb_furnish_world(plumb_world *world, const plumb_node *list, bool all_are_near);

// Behind a scene's `showroom`: single pieces, and single rooms with two walls left out.
extern const plumb_generator plumb_showroom_generator;

#endif
