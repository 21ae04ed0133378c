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

// Writes a shot's building as a design (.json) or as a picture that carries one (.png). `name` may
// be NULL if there is only one. Sets *pieces to their number.
typedef struct plumb_house_saving {
    const char *name, *path;
    int width, height; // 0 for the usual size
} plumb_house_saving;
plumb_status plumb_save_house(plumb_context *context, const plumb_shot *shot,
                              const plumb_house_saving *saving, size_t *pieces, plumb_error *err);

#endif
