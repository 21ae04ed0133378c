// What generators made for a shot, beyond the JSON of its expanded document.
#ifndef PLUMB_SCENE_GENERATION_H
#define PLUMB_SCENE_GENERATION_H

#include "plumbline/generator.h"

// Either part may be NULL, if the object's JSON has it.
typedef struct plumb_made_object {
    const plumb_mesh *mesh;
    const plumb_pose *instances;
    size_t instance_count;
} plumb_made_object;

typedef struct plumb_generator_run {
    const plumb_generator *generator;
    const void *result;
} plumb_generator_run;

typedef struct plumb_generation {
    size_t written_objects; // which come first
    PLUMB_LIST(plumb_made_object) objects;
    PLUMB_LIST(plumb_generator_run) runs;
    json_t *kept;         // a list, or NULL
    const char *backdrop; // an object's name, or NULL
} plumb_generation;

// For an index into the expanded document's objects. Zeroed for one that the scene has written.
plumb_made_object plumb_generation_object(const plumb_generation *generation, size_t index);

// Adds each generator's members to `description`. False when memory runs out.
bool plumb_generation_describe(const plumb_generation *generation, json_t *description);

#endif
