// Builds meshes for the building shader out of boxes that are cut into cells. The sides of a box
// share their cuts, so no crack can open between them.
#ifndef PLUMB_REF_BUILDING_KIT_H
#define PLUMB_REF_BUILDING_KIT_H

#include "building/roles.h"
#include "plumbline/mesh.h"

#include <stddef.h>

// Zeroed, it is empty. A failure is kept for plumb_kit_finish to report.
typedef struct plumb_kit {
    struct plumb_kit_quad *quads;
    size_t count, capacity;
    bool out_of_memory;
} plumb_kit;

// On PLUMB_OK the caller owns *out. Either way the kit is empty afterwards.
plumb_status plumb_kit_finish(plumb_kit *kit, plumb_mesh **out, plumb_error *err);

enum {
    PLUMB_KIT_MOST_CUTS = 128,
};

// Where a box is cut along one axis, its two ends included, in rising order.
typedef struct plumb_cuts {
    int count;
    float at[PLUMB_KIT_MOST_CUTS];
} plumb_cuts;

// `count` equal cells, fewer than PLUMB_KIT_MOST_CUTS.
plumb_cuts plumb_cuts_even(float low, float high, int count);

// Does nothing if `at` is a cut already, or lies outside the ends.
void plumb_cuts_add(plumb_cuts *cuts, float at);

// Named after the end of the axis at which they lie.
typedef enum plumb_side {
    PLUMB_SIDE_LEFT,
    PLUMB_SIDE_RIGHT,
    PLUMB_SIDE_BOTTOM,
    PLUMB_SIDE_TOP,
    PLUMB_SIDE_BACK,
    PLUMB_SIDE_FRONT,
    PLUMB_SIDE_COUNT,
} plumb_side;

typedef struct plumb_corner {
    plumb_vec3 position;
    float crevice, threshold;
} plumb_corner;

// Its corners run clockwise.
typedef struct plumb_kit_quad {
    plumb_corner corners[4];
    plumb_role role;
} plumb_kit_quad;

void plumb_kit_add_quad(plumb_kit *kit, const plumb_kit_quad *added);

// In place of a role: the cell is left out.
#define PLUMB_OPENING PLUMB_ROLE_COUNT

typedef struct plumb_kit_box plumb_kit_box;
struct plumb_kit_box {
    plumb_cuts x, y, z;
    bool inward; // whether it is seen from inside
    const void *context;
    plumb_role (*role_at)(const plumb_kit_box *box, plumb_side side, plumb_vec3 cell_centre);
    // May move the point, if it moves it alike on every side.
    plumb_corner (*corner_at)(const plumb_kit_box *box, plumb_side side, plumb_vec3 point);
};

void plumb_kit_add_box(plumb_kit *kit, const plumb_kit_box *box);

// An uncut box of one role, seen from outside.
typedef struct plumb_block {
    plumb_vec3 low, high;
    plumb_role role;
    float crevice;
    float rise_along_z; // shears it, as a rafter: y grows by this much for each metre of z
} plumb_block;

void plumb_kit_add_block(plumb_kit *kit, plumb_block block);

#endif
