// The kit's kinds of piece and its finishes.
//
// A wall is two leaves, back to back on a grid line: each room has its own lining, so that the two
// sides can differ, and an outer wall has a facade for its second leaf.
#ifndef PLUMB_REF_KIT_CATALOG_H
#define PLUMB_REF_KIT_CATALOG_H

#include "building/patterns.h"
#include "light/glass.h"
#include "world/building.h"

// Metres. All are exact in binary, so pieces meet exactly.
#define PLUMB_LINING_DEPTH 0.0625f
#define PLUMB_FACADE_DEPTH 0.1875f
#define PLUMB_SLAB_DEPTH 0.125f   // of a floor, and of the ceiling that hangs under it
#define PLUMB_SLOPE_DEPTH 0.1875f // measured upright, as is the next
#define PLUMB_COVER_DEPTH 0.0625f
#define PLUMB_KNEE_HEIGHT 1.5f // of an attic's walls, under the slopes
#define PLUMB_FOOTING (-0.25f) // plinths reach down to here, below the ground
#define PLUMB_GRID 0.25f

// ---- Kinds, and what their variants mean

// A lining's variant is a style, plus the ends that stand in a corner of the room.
typedef enum plumb_lining_style {
    PLUMB_LINING_SKIRTED,
    PLUMB_LINING_PANELLED, // wainscot, rail and cornice; at least 2 m high
    PLUMB_LINING_BARE,
    PLUMB_LINING_DADO, // as panelled, with no cornice
} plumb_lining_style;

enum {
    PLUMB_LINING_STYLE_MASK = 3,
    PLUMB_LEFT_CORNER = 4,
    PLUMB_RIGHT_CORNER = 8,
    PLUMB_FACADE_ON_GROUND = 1, // it wears from the foot up
    PLUMB_RAIL_LEFT = 1,        // of a flight, for one who climbs it
    PLUMB_RAIL_RIGHT = 2,
};

// A window frame's variant. A pane that is given one has lost some of those lights.
#define PLUMB_LIGHTS(columns, rows) ((columns) | (rows) << 4)

extern const plumb_piece_kind plumb_lining_piece, plumb_facade_piece;
extern const plumb_piece_kind plumb_gable_piece, plumb_gable_lining_piece;
// The variant has bit (1 << facing) for each edge that lies along a wall.
extern const plumb_piece_kind plumb_floor_piece, plumb_ceiling_piece;
// These rise towards -z.
extern const plumb_piece_kind plumb_slope_piece, plumb_cover_piece, plumb_rafters_piece;
extern const plumb_piece_kind plumb_flight_piece;
extern const plumb_piece_kind plumb_spire_piece, plumb_stack_piece, plumb_railing_piece;
// A frame's box is the hole, through the whole wall. It holds the reveals.
extern const plumb_piece_kind plumb_door_frame_piece, plumb_window_frame_piece;
extern const plumb_piece_kind plumb_door_piece, plumb_pane_piece, plumb_sconce_piece;
// Plain boxes whose variant is their role: on a wall, on a roof, and on the ground.
extern const plumb_piece_kind plumb_trim_piece, plumb_roof_trim_piece, plumb_paving_piece;
extern const plumb_piece_kind plumb_rubble_piece, plumb_tree_piece, plumb_street_lamp_piece;

// Any of those, for a scene's own objects.
extern const plumb_shape plumb_piece_shape;

// ---- Finishes

// Replaces a role's picture, if `metres` is not 0, and its paint, if `color` is not black.
typedef struct plumb_coat {
    plumb_pattern_picture picture;
    float metres;
    plumb_vec3 color; // linear
} plumb_coat;

#define PLUMB_BUILDINGS_LOOK (-1)

// The building shader, with the building's state and seed.
typedef struct plumb_paintwork {
    plumb_finish whole, cut; // only a wall with a hole gets the second, which discards
    int look;                // a plumb_look, or PLUMB_BUILDINGS_LOOK
    plumb_coat coats[PLUMB_ROLE_COUNT];
} plumb_paintwork;

json_t *plumb_paintwork_material(const plumb_finish *finish, const plumb_building *building);

// Initialises the variable `self`. Its coats follow, as [PLUMB_ROLE_FLOOR] = {...}.
#define PLUMB_PAINTWORK(self, text, of_look, ...)                                                  \
    {                                                                                              \
        .whole = {.name = (text), .material = plumb_paintwork_material, .context = &(self)},       \
        .cut = {.name = text "_cut", .material = plumb_paintwork_material, .context = &(self)},    \
        .look = (of_look), .coats = {__VA_ARGS__},                                                 \
    }

typedef enum plumb_paint {
    PLUMB_PAINT_PLAIN, // the building's `room`, as the shader's table has it
    PLUMB_PAINT_ATTIC,
    PLUMB_PAINT_ROSE_PAPER,
    PLUMB_PAINT_BLUE_PAPER,
    PLUMB_PAINT_KITCHEN,
    PLUMB_PAINT_TILE,
    PLUMB_PAINT_CARPET,
    PLUMB_PAINT_RED_BRICK, // these are for facades
    PLUMB_PAINT_YELLOW_BRICK,
    PLUMB_PAINT_CREAM,
    PLUMB_PAINT_PINK,
    PLUMB_PAINT_WHITE,
    PLUMB_PAINT_BLUE_BOARDS,
    PLUMB_PAINT_ASHLAR,
    PLUMB_PAINT_STONE,      // for trim
    PLUMB_PAINT_GREEN_WOOD, // for doors and shutters
    PLUMB_PAINT_RED_WOOD,
    PLUMB_PAINT_DARK_WOOD,
    PLUMB_PAINT_GRASS, // for the ground
    PLUMB_PAINT_COBBLES,
    PLUMB_PAINT_FLAGS,
    PLUMB_PAINT_LEAVES,
    PLUMB_PAINT_COUNT,
} plumb_paint;

extern const plumb_paintwork plumb_paints[PLUMB_PAINT_COUNT];
#define PLUMB_PAINT(name) (&plumb_paints[PLUMB_PAINT_##name])

// For a pane that lets light in and no view through.
extern const plumb_finish plumb_glass_block_finish;

// ---- By name. Each gives NULL for a name that is not the kit's.

extern const plumb_piece_kind *const plumb_kit_kinds[]; // ends at NULL
const plumb_piece_kind *plumb_kit_kind_named(const char *name);
const plumb_finish *plumb_kit_finish_named(const char *name);

#endif
