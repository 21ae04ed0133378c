// The generator behind a scene's `buildings` and `clock`. It designs each building, furnishes it,
// lights it, and stages its pieces as instanced objects.
#ifndef PLUMB_REF_GENERATOR_GENERATOR_H
#define PLUMB_REF_GENERATOR_GENERATOR_H

#include "plumbline/command.h"
#include "world/world.h"

// Its result is a plumb_world.
extern const plumb_generator plumb_world_generator;

// The keys of an item of `buildings`. It ends at NULL.
extern const char *const plumb_building_keys[];

extern const plumb_command plumb_house_save_command;

// The scene that shows a design: the name of a file beside the scene, or a design itself, which the
// call takes. NULL when memory runs out.
json_t *plumb_house_scene(json_t *design);

#endif
