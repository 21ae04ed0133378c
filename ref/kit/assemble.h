// Putting the kit's pieces together. Add a storey's rooms and walls first, then its doors and
// windows, which cut the walls that they meet and look up the rooms on their two sides.
#ifndef PLUMB_REF_KIT_ASSEMBLE_H
#define PLUMB_REF_KIT_ASSEMBLE_H

#include "kit/catalog.h"

// Each is a quarter turn of yaw after the last.
typedef enum plumb_facing {
    PLUMB_FACING_FRONT, // +z
    PLUMB_FACING_RIGHT, // +x
    PLUMB_FACING_BACK,
    PLUMB_FACING_LEFT,
    PLUMB_FACING_COUNT,
} plumb_facing;

// A rectangle of the plan, on grid lines.
typedef struct plumb_plot {
    float x0, z0, x1, z1;
} plumb_plot;

// A stretch of a grid line. Facing front or back, `line` is a z and the ends are x; else the
// reverse. `from` is less than `to`.
typedef struct plumb_stretch {
    plumb_facing facing;
    float line, from, to;
} plumb_stretch;

// The side of a plot that lies towards `side`, facing out of the plot or into it.
plumb_stretch plumb_outer_side(plumb_plot plot, plumb_facing side);
plumb_stretch plumb_inner_side(plumb_plot plot, plumb_facing side);

// The part of this width round `middle`.
plumb_stretch plumb_stretch_part(plumb_stretch stretch, float middle, float width);

// The point at height y that is `out` in front of the stretch's middle.
plumb_vec3 plumb_stretch_point(plumb_stretch stretch, float y, float out);

// Where pieces go.
typedef struct plumb_level {
    plumb_building *building;
    int storey;
    float base, height; // the floor's top, and from there to the next floor's
    size_t first_piece; // holes are cut in no earlier one
} plumb_level;

// By the building's storey_height. Pieces that the building already has are never cut.
plumb_level plumb_level_of(plumb_building *building, int storey);

// Sets the piece's storey, and adds it. Wherever a paintwork is NULL, the kind's own is used.
size_t plumb_level_add(const plumb_level *level, plumb_piece piece, const plumb_paintwork *paint);

// A piece as long as the stretch, with its back on the line and its foot `lift` above the floor.
plumb_piece plumb_piece_along(const plumb_level *level, const plumb_piece_kind *kind,
                              plumb_stretch stretch, float lift, plumb_vec2 height_and_depth);

// ---- Walls, floors and rooms

// One leaf, in pieces of about 2 m. Its ends are taken for corners of the room.
void plumb_add_lining(const plumb_level *level, plumb_stretch stretch, int room,
                      plumb_lining_style style, const plumb_paintwork *paint);
void plumb_add_facade(const plumb_level *level, plumb_stretch stretch,
                      const plumb_paintwork *paint);

// Four facades that meet at their corners.
void plumb_add_facades(const plumb_level *level, plumb_plot plot, const plumb_paintwork *paint);

typedef struct plumb_room_design {
    plumb_room_use use;
    plumb_plot plot;
    plumb_lining_style style;
    const plumb_paintwork *paint;
    unsigned open_sides; // bit (1 << side) leaves that lining out
    plumb_plot floor_well, ceiling_well;
    bool no_ceiling;
} plumb_room_design;

// Adds the room with its linings, floor and ceiling, and gives its index.
int plumb_build_room(const plumb_level *level, const plumb_room_design *design);

// ---- Doors and windows. Each adds an opening, whose first room is the one behind the stretch.

typedef enum plumb_door_leaf {
    PLUMB_DOOR_NONE,
    PLUMB_DOOR_SHUT,
    PLUMB_DOOR_OPEN, // square to the wall, in the first room
} plumb_door_leaf;

typedef struct plumb_door_design {
    plumb_stretch hole;
    float height; // 0 is 2.125
    bool outer;   // the stretch faces out through a facade
    plumb_door_leaf leaf;
    const plumb_paintwork *paint; // of the leaf
} plumb_door_design;

void plumb_build_door(const plumb_level *level, const plumb_door_design *design);

typedef struct plumb_window_design {
    plumb_stretch hole; // facing out through a facade
    float sill, height;
    int columns, rows;         // of lights, up to 15; 0 is 1
    const plumb_finish *glass; // NULL is plumb_pane_finish
    bool broken;               // it has no pane
    bool cracked;              // its pane has lost some lights
} plumb_window_design;

// The pane's `room` is the room behind it.
void plumb_build_window(const plumb_level *level, const plumb_window_design *design);

// ---- Stairs and sconces

// A flight to the next storey that fills `plot`, with its foot at the side `foot`. `rails` has
// PLUMB_RAIL_ bits. It should be 1.25 times as long as it is high.
void plumb_build_flight(const plumb_level *level, plumb_plot plot, plumb_facing foot, int rails,
                        int room);

// The opening for that flight, once both rooms exist: its box is the well in the upper floor.
void plumb_add_stairway(const plumb_level *upper, plumb_plot well, int lower_room, int upper_room);

void plumb_add_railing(const plumb_level *level, plumb_stretch stretch, int room);

// At the middle of a stretch of lining, which faces into the room.
void plumb_build_sconce(const plumb_level *level, plumb_stretch stretch, int room);

#endif
