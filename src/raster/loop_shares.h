// Counts how often a pass may run shaders that have loops. They share its limit on steps equally.
// The counts come from the plan and the bins, so no thread count or lane width changes them.
#ifndef PLUMB_RASTER_LOOP_SHARES_H
#define PLUMB_RASTER_LOOP_SHARES_H

#include "raster/pass.h"

double plumb_count_looping_vertices(const plumb_pass *pass);

// For a pass that is binned. It leaves out the one opaque layer that every pixel may have.
double plumb_count_looping_fragments(const plumb_pass *pass);

// No fewer than can reach one point.
plumb_status plumb_count_looping_lights(const plumb_pass *pass, plumb_arena *arena, int *out,
                                        plumb_error *err);

#endif
