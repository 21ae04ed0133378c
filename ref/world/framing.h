// What a scene of buildings gets if it does not say: a camera that frames them, and a ground.
#ifndef PLUMB_REF_WORLD_FRAMING_H
#define PLUMB_REF_WORLD_FRAMING_H

#include "world/world.h"

// Below the ground floors, so that a scene's own ground at 0 hides it.
#define PLUMB_GROUND_HEIGHT (-0.25f)

// The picture's width over its height.
float plumb_scene_aspect(const plumb_node *scene);

// Sets the world's `viewpoint`, once its buildings have their sizes.
void plumb_frame_world(plumb_making *making, const plumb_node *scene, plumb_world *world);

// The camera of a scene, such as an earlier frame's; if it has no `position`, the framing one.
plumb_viewpoint plumb_world_viewpoint(const plumb_world *world, const plumb_node *scene);

#endif
