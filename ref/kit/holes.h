// Holes in wall pieces. They travel in a piece's `color` and in `custom.zw`, packed as the
// building_cut shader reads them, so a wall's colour is not free for other uses.
#ifndef PLUMB_REF_KIT_HOLES_H
#define PLUMB_REF_KIT_HOLES_H

#include "kit/catalog.h"
#include "plumbline/export.h"

enum {
    PLUMB_MOST_HOLES = 3, // in one piece; a wall that needs more is split
};

// In the piece's own x and y, to 1/256 m.
typedef struct plumb_hole {
    plumb_vec2 low, high;
} plumb_hole;

// Gives how many the piece has.
int plumb_piece_holes(const plumb_piece *piece, plumb_hole holes[PLUMB_MOST_HOLES]);

// Gives a painted wall or gable these holes and no others; false for any other piece.
bool plumb_set_piece_holes(plumb_piece *piece, const plumb_hole *holes, int count);

// The finish of the same paint that has no holes, or else the finish itself.
const plumb_finish *plumb_uncut_finish(const plumb_finish *finish);

// Cuts the box out of each lining, facade and gable, from `first_piece` on, that lies in it and
// faces along `through`, which is x or z. Pieces may be added.
// Returns false if some piece had no room for it: a gable, or a wall with three holes above each
// other.
bool plumb_cut_hole(plumb_building *building, size_t first_piece, plumb_vec3 low, plumb_vec3 high,
                    plumb_vec3 through);

// Tells an export where walls have their holes.
extern const plumb_cutter plumb_wall_cutter;

#endif
