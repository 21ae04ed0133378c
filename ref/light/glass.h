// The glow of sconces and panes, which is all the lamplight that a room past the budget has.
#ifndef PLUMB_REF_LIGHT_GLASS_H
#define PLUMB_REF_LIGHT_GLASS_H

#include "light/plan.h"

// For a piece of class PLUMB_PIECE_PANE that faces outwards.
extern const plumb_finish plumb_pane_finish;

// For the first part of a sconce.
extern const plumb_finish plumb_lamp_glass_finish;

// Multiplies each pane's colour by its room's lamp, and gives each lit sconce glowing glass.
void plumb_light_glass(plumb_making *making, plumb_building *building, const plumb_light_plan *plan,
                       float darkness);

#endif
