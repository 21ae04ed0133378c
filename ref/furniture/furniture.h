// Furniture, decorations and paths for the rooms of a building. docs/furniture.md has the rules.
#ifndef PLUMB_REF_FURNITURE_FURNITURE_H
#define PLUMB_REF_FURNITURE_FURNITURE_H

#include "world/building.h"

// The edges of furniture and paths lie on multiples of this in the building's space.
#define PLUMB_FURNITURE_GRID 0.1f

// Adds pieces to the rooms of one storey. Call it once, when that storey's rooms, openings, stairs,
// fittings and sconces are there. A room's pieces follow from the building's kind, seed and state,
// the room's use, storey and box, and what is in or opens into it; never from an index or from
// another room's furniture. When memory runs out it sets `out_of_memory`.
void plumb_furnish_storey(plumb_building *building, int storey);

// The names of all its kinds. It ends at NULL.
extern const char *const plumb_model_names[];

// The kind of furniture, decoration or path with this name, or NULL.
const plumb_piece_kind *plumb_furniture_kind(const char *name);

// A piece of such a kind, of its usual size, in a style and colours that the seed picks. It stands
// outdoors at the origin, for the caller to move and add: a "dumpster", say.
plumb_piece plumb_furniture_piece(const plumb_building *building, const plumb_piece_kind *kind,
                                  uint32_t seed);

// In sRGB. Furniture comes in many colours, so for it this is the mean over the piece's own
// surface; for any other piece it is its kind's `average_color`.
plumb_vec3 plumb_piece_average_color(const plumb_piece *piece);

// Where the walker must be able to stand.
typedef enum plumb_reach {
    PLUMB_REACH_NONE,
    PLUMB_REACH_FRONT,  // against the middle of the piece's front
    PLUMB_REACH_AROUND, // in its room, within PLUMB_WALKER_ARM of its box along both x and z
} plumb_reach;

plumb_reach plumb_piece_reach(const plumb_piece *piece);

#endif
