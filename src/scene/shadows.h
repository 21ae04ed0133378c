#ifndef PLUMB_SCENE_SHADOWS_H
#define PLUMB_SCENE_SHADOWS_H

#include "plumbline/arena.h"
#include "plumbline/node.h"
#include "plumbline/shadow.h"
#include "raster/frame.h"

extern const char *const plumb_shadow_mode_names[], *const plumb_cast_shadow_names[];

// NULL if the light casts none; its keys are checked all the same.
const plumb_shadow_settings *plumb_read_shadow(const plumb_node *node, const plumb_light *light,
                                               const plumb_mat4 *transform, plumb_arena *arena);

plumb_casting plumb_read_casting(const plumb_node *object);

#endif
