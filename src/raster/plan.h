// Turns a frame's draws into a pass's items, in drawing order.
#ifndef PLUMB_RASTER_PLAN_H
#define PLUMB_RASTER_PLAN_H

#include "raster/pass.h"

// Fills the plan of a pass whose other fields are set.
plumb_status plumb_pass_plan(plumb_pass *pass, const plumb_frame *frame, plumb_arena *arena,
                             plumb_error *err);

// In Godot, any use of POINT_SIZE or POINT_COORD turns a mesh into its vertices.
plumb_topology plumb_drawn_topology(const plumb_render_state *state, const plumb_mesh *mesh);

#endif
