// A frame as its lights see it.
#ifndef PLUMB_RASTER_SHADOW_CASTERS_H
#define PLUMB_RASTER_SHADOW_CASTERS_H

#include "raster/pass.h"

// The frame without its lights, and with materials that ask for no more than depth needs. Returns
// false if memory runs out.
bool plumb_shadow_casters_of(const plumb_frame *frame, plumb_arena *arena, plumb_frame *out);

bool plumb_shadow_may_cast(const plumb_pass *pass, const plumb_draw *draw,
                           const plumb_render_state *state);

#endif
