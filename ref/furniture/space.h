// Boxes in whole centimetres, and grids of the places where the walker can stand.
#ifndef PLUMB_REF_FURNITURE_SPACE_H
#define PLUMB_REF_FURNITURE_SPACE_H

#include "furniture/furniture.h"

enum {
    PLUMB_CELL_CM = 10,
    PLUMB_WALKER_CM = 70,
    PLUMB_WALKER_HEIGHT_CM = 180,
    PLUMB_ARM_CM = 30,
    PLUMB_FLUSH_CM = 12, // a decoration no thicker is in nobody's way
};

// From each first bound up to each second. Boxes that only touch do not meet.
typedef struct plumb_space {
    int x0, x1, y0, y1, z0, z1;
} plumb_space;

plumb_space plumb_space_between(plumb_vec3 low, plumb_vec3 high);
plumb_space plumb_space_of_piece(const plumb_piece *piece);

plumb_space plumb_space_around(plumb_space a, plumb_space b);

// The nearest number of quarter turns.
int plumb_quarters_of(const plumb_piece *piece);

// The largest box in it whose sides are on the grid.
plumb_space plumb_space_on_grid(plumb_space space);

// As plumb_turn does, by a number of quarters.
plumb_space plumb_space_turn(plumb_space space, int quarters);

static inline plumb_space plumb_space_grow(plumb_space s, int x, int z)
{
    return (plumb_space){s.x0 - x, s.x1 + x, s.y0, s.y1, s.z0 - z, s.z1 + z};
}

// Grows an opening out of both faces of its wall, and along it.
static inline plumb_space plumb_space_grow_out(plumb_space s, int out, int along)
{
    return s.x1 - s.x0 < s.z1 - s.z0 ? plumb_space_grow(s, out, along)
                                     : plumb_space_grow(s, along, out);
}

static inline bool plumb_spaces_meet(const plumb_space *a, const plumb_space *b)
{
    return (a->x0 < b->x1) & (b->x0 < a->x1) & (a->z0 < b->z1) & (b->z0 < a->z1) & (a->y0 < b->y1) &
           (b->y0 < a->y1);
}

// Seen from above.
static inline bool plumb_space_holds(const plumb_space *outer, const plumb_space *inner)
{
    return inner->x0 >= outer->x0 && inner->x1 <= outer->x1 && inner->z0 >= outer->z0 &&
           inner->z1 <= outer->z1;
}

// Whether a piece of this class and box bars the walker from the room's floor there.
bool plumb_bars_walker(plumb_piece_class piece_class, const plumb_space *box,
                       const plumb_space *room);

// The storey in whose floor a stairway is a hole; -1 for another opening.
int plumb_well_storey(const plumb_building *building, const plumb_opening *opening);

// A rectangle of places, from each first bound up to each second. A place is the walker's low
// corner, in cells.
typedef struct plumb_places {
    int x0, x1, z0, z1;
} plumb_places;

plumb_places plumb_places_within(plumb_space space);
plumb_places plumb_places_meeting(plumb_space space);
plumb_places plumb_places_in_both(plumb_places a, plumb_places b);

// Where the walker can use a piece with this box, which is turned by `quarters`.
plumb_places plumb_places_to_use(plumb_space box, int quarters, plumb_reach reach);

// A bit for each place.
typedef struct plumb_grid {
    plumb_places bounds;
    int words; // in a row
    uint64_t *bits;
} plumb_grid;

// It is clear. Its `bits` are NULL when memory runs out.
plumb_grid plumb_grid_create(plumb_arena *arena, plumb_places bounds);

// Grids that one call takes have the same bounds. Places outside them count as clear.
void plumb_grid_copy(plumb_grid *to, const plumb_grid *from);
void plumb_grid_set(plumb_grid *grid, plumb_places places, bool value);
bool plumb_grid_any(const plumb_grid *grid, plumb_places places);

static inline bool plumb_grid_at(const plumb_grid *grid, int x, int z)
{
    const plumb_places b = grid->bounds;
    return x >= b.x0 && x < b.x1 && z >= b.z0 && z < b.z1 &&
           (grid->bits[(z - b.z0) * grid->words + (x - b.x0) / 64] >> (x - b.x0) % 64 & 1);
}

// The set place among these that is nearest to their middle. Returns false if there is none.
bool plumb_grid_nearest(const plumb_grid *grid, plumb_places places, plumb_places *out);

// `reached` becomes all of `open` that joins a place in both.
void plumb_grid_flood(plumb_grid *reached, const plumb_grid *open);

// `to` becomes all that one straight walk through `open` reaches. Returns whether that is more.
bool plumb_grid_stride(plumb_grid *to, const plumb_grid *from, const plumb_grid *open,
                       plumb_grid *spare);

#endif
