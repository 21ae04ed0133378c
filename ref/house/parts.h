// What houses, towers and works have in common.
#ifndef PLUMB_REF_HOUSE_PARTS_H
#define PLUMB_REF_HOUSE_PARTS_H

#include "kit/assemble.h"

#define PLUMB_STOREY_HEIGHT 3.0f
#define PLUMB_BAY_WIDTH 2.25f
#define PLUMB_EAVES 0.5f // how far a roof reaches past the grid line

// Each choice has a number of its own, so that adding one changes no other.
static inline int plumb_choose(const plumb_building *building, uint32_t choice, int count)
{
    return (int)(plumb_hash(building->seed, choice) % (uint32_t)count);
}

// From `low` to `high`, in steps of half a metre.
static inline float plumb_choose_length(const plumb_building *building, uint32_t choice, float low,
                                        float high)
{
    return low + 0.5f * (float)plumb_choose(building, choice, (int)(2 * (high - low)) + 1);
}

// From 0 to 1, for the thing at this place: it is lost once the damage passes this.
float plumb_luck_at(const plumb_building *building, plumb_vec3 place);

// The shares of things that a building's state has lost.
typedef struct plumb_damage {
    float panes, shutters, covers;
} plumb_damage;

plumb_damage plumb_damage_of(const plumb_building *building);

// Rubble and bushes round the walls of a building whose roof is failing.
void plumb_add_litter(plumb_building *building, plumb_plot plot, const plumb_paintwork *paint);

typedef struct plumb_style {
    const plumb_paintwork *walls, *wood;
    plumb_window_design window; // but for its hole
    float window_width;
    bool shutters, lintels;
} plumb_style;

void plumb_add_styled_window(const plumb_level *level, const plumb_style *style, plumb_stretch wall,
                             float middle);

// One window to each `spacing` of the wall, spread evenly.
void plumb_add_window_row(const plumb_level *level, const plumb_style *style, plumb_stretch wall,
                          float spacing);

// With its step. A dead building's has gone.
void plumb_add_street_door(const plumb_level *level, const plumb_style *style, plumb_stretch hole,
                           float height);

// An open door in a partition that faces out of the room it swings into.
void plumb_add_inner_door(const plumb_level *level, plumb_stretch wall, float middle);

// A box of trim or paving.
void plumb_add_block(const plumb_level *level, const plumb_piece_kind *kind, plumb_vec3 foot,
                     plumb_form form, const plumb_paintwork *paint);

// A band round the walls, `out` proud of the facade.
void plumb_add_band(const plumb_level *level, plumb_plot plot, float lift, float height, float out);

// A stair's bay runs the building's whole depth, with a flight along one side that rises to the
// back, a landing at each end and a passage beside it.
typedef struct plumb_bay {
    plumb_plot plot;
    plumb_facing flight_side; // left or right
    int last_room;            // the highest so far
} plumb_bay;

// At the left or right end of the plot, with its flight along the outer wall.
plumb_bay plumb_end_bay(plumb_plot plot, plumb_facing side);

plumb_plot plumb_well_of(const plumb_bay *bay);

// The bay's room on this storey, with a flight unless the storey is the last.
void plumb_build_bay(const plumb_level *level, plumb_bay *bay);

// Joins `room` to the flight below, and fences the well.
void plumb_top_the_flight(const plumb_level *level, plumb_bay *bay, int room);

typedef struct plumb_roof {
    plumb_plot plot;
    plumb_facing eave; // one of the two
    float pitch;       // rise over run
} plumb_roof;

// Both slopes, and the gables outside, from the top of the level's walls. Gives the ridge's height.
float plumb_add_roof(const plumb_level *level, const plumb_roof *roof, const plumb_paintwork *walls,
                     const plumb_paintwork *inside);

// Over a stretch of lining that runs from eave to eave.
void plumb_line_gable(const plumb_level *level, plumb_stretch stretch, float pitch, int room,
                      const plumb_paintwork *paint);

// Sets the building's size.
void plumb_set_size(plumb_building *building, plumb_plot plot, float height);

void plumb_design_dwelling(plumb_building *building);
void plumb_design_tower(plumb_building *building);
void plumb_design_works(plumb_building *building);

#endif
