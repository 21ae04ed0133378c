// The second phase: a plan's pieces. A storey is the same whichever others are built.
#ifndef PLUMB_REF_CITY_BUILD_H
#define PLUMB_REF_CITY_BUILD_H

#include "city/floor.h"

// Sets the building's kind, seed, size and storeys. It stays where it is.
void plumb_adopt_plan(plumb_building *building, const plumb_plan *plan);

// Rooms, walls, doors, windows, stairs and lamps: all but the furniture.
void plumb_build_storey(plumb_building *building, const plumb_plan *plan, int storey);

// In place of that: walls, and windows that cannot be seen through.
void plumb_build_shell(plumb_building *building, const plumb_plan *plan, int storey);

// Plinth, roofs, walkways, props and name.
void plumb_build_outside(plumb_building *building, const plumb_plan *plan);

// ---- Shared by those

#define PLUMB_SILL 0.875f
#define PLUMB_WINDOW_HEIGHT 1.5f
#define PLUMB_WINDOW_WIDTH 1.25f

typedef struct plumb_bay_window {
    plumb_stretch hole;
    int room;        // of the floor
    bool obscured;   // it is glass block
    plumb_vec4 tint; // curtains dim its glow
} plumb_bay_window;

enum {
    PLUMB_MOST_WINDOWS = 2 * PLUMB_MOST_BAYS + 22,
};

// One in each bay that has no door. Gives how many.
int plumb_list_windows(const plumb_plan *plan, int storey, const plumb_floor *floor,
                       plumb_bay_window windows[PLUMB_MOST_WINDOWS]);

// What the `facade` shader adds to the numbers of a part's windows.
static inline float plumb_curtain_phase(const plumb_plan *plan, const plumb_plan_part *part)
{
    return (float)((plan->seed + part->first_storey) % 256);
}

#endif
