// A frame as its lights see it.
#ifndef PLUMB_RASTER_SHADOW_CASTERS_H
#define PLUMB_RASTER_SHADOW_CASTERS_H

#include "base/arena.h"
#include "raster/frame.h"

// The frame without its lights, and with materials that ask for no more than depth needs. Returns
// false if memory runs out.
bool plumb_shadow_casters_of(const plumb_frame *frame, plumb_arena *arena, plumb_frame *out);

#endif
