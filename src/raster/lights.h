// A frame's lights as a pass needs them: in view space, in Godot's order, ready for culling.
#ifndef PLUMB_RASTER_LIGHTS_H
#define PLUMB_RASTER_LIGHTS_H

#include "plumbline/arena.h"
#include "raster/frame.h"

typedef struct plumb_light_list {
    const plumb_light *const *all; // directional, then omni, then spot
    int count, directional_count;
    bool have_shadows;
    // A sphere around the reach of each of the others, padded to any lane width with ones that
    // reach nothing.
    const float *center[3], *radius_squared;
} plumb_light_list;

plumb_status plumb_light_list_init(plumb_light_list *list, const plumb_frame *frame,
                                   const plumb_view *view, plumb_arena *arena, plumb_error *err);

#endif
