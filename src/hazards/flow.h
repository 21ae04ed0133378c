// Which of its shaders' code a shot runs for pixels that show.
#ifndef PLUMB_HAZARDS_FLOW_H
#define PLUMB_HAZARDS_FLOW_H

#include "hazards/traced.h"

// Draws a frame traced under GD_TRACE_FLOW, which fills its shaders' marks.
plumb_status plumb_follow_flow(plumb_traced_frame *traced, plumb_error *err);

// A line or a branch.
typedef struct plumb_code_piece {
    const char *kind; // NULL for a line
    gd_place place;
    int ordinal;  // among those of its kind on its line
    bool reached; // the code around it ran
    bool runs;
    bool of_port;
} plumb_code_piece;

typedef PLUMB_LIST(plumb_code_piece) plumb_code_pieces;

// Appends the lines of the shot's shaders, or their branches. File names belong to the context.
plumb_status plumb_shot_pieces(plumb_context *context, const plumb_shot *shot, bool branches,
                               plumb_arena *arena, plumb_code_pieces *out, plumb_error *err);

// Sorts by place, and joins the pieces that are the same code.
void plumb_code_pieces_merge(plumb_code_pieces *pieces);

#endif
