// A house's design: all its rooms, openings and pieces as JSON. docs/pieces.md gives the format.
#ifndef PLUMB_REF_PIECES_DESIGN_H
#define PLUMB_REF_PIECES_DESIGN_H

#include "world/building.h"

#define PLUMB_DESIGN_VERSION 1
#define PLUMB_DESIGN_NOTE "Plumbline house" // the keyword of a PNG's text chunk

extern const char *const plumb_opening_names[]; // ends at NULL

// Fills a building with empty lists from the entry's `design`. What else the entry says comes
// first.
void plumb_load_design(plumb_making *making, const plumb_node *entry, plumb_building *building);

// Keeps a copy in `as_designed`, before deliveries, peeking and light change the pieces.
void plumb_keep_design(plumb_building *building);

// The design of such a copy, with a line for each piece. On PLUMB_OK the caller frees *out.
plumb_status plumb_design_text(const plumb_building *building, char **out, plumb_error *err);

// ---- For the parts of this folder

// Each door frame and window frame cuts its box out of the walls that it meets. Gives the first
// frame for which some wall had no room, or SIZE_MAX.
size_t plumb_cut_by_frames(plumb_building *building);

// Fails at the first of `pieces` that is off its grid, or that must be reached and cannot be.
void plumb_check_design(const plumb_node *pieces, const plumb_building *building);

#endif
