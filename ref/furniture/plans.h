// What each use of room gets, as tables. Lengths are centimetres.
#ifndef PLUMB_REF_FURNITURE_PLANS_H
#define PLUMB_REF_FURNITURE_PLANS_H

#include "furniture/layout.h"

// One piece of an arrangement, whose back is at z = 0 and whose first piece starts at x = 0.
typedef struct plumb_member {
    const plumb_furniture_model *model;
    int x, z;     // of its box's low corner, once it is turned
    int y;        // of a model that hangs; if negative, from the ceiling to its top
    int quarters; // of a turn
    int chance;   // percent; 0 for those that the arrangement needs, which come first
    // It stands on the last optional member before it that is on the floor, or else on the first
    // member; x and z are from that one's corner.
    bool on_top;
    plumb_era era;    // of an optional member
    int width, depth; // in place of the model's
} plumb_member;

typedef enum plumb_position_rule {
    PLUMB_AT_WALL,     // anywhere along one
    PLUMB_MID_WALL,    // as near to the middle of one as can be
    PLUMB_IN_CORNER,   // as near to a corner as can be
    PLUMB_OPPOSITE,    // on the wall that the last essential arrangement faces, or else any
    PLUMB_ALONGSIDE,   // on the wall that it stands against
    PLUMB_BESIDE_DOOR, // on the wall of a door
    PLUMB_MID_FLOOR,   // as near to the middle as can be
    PLUMB_ON_FLOOR,    // anywhere
    PLUMB_IN_ROWS,     // in rows, with aisles between them
} plumb_position_rule;

typedef struct plumb_room_step {
    const plumb_member *members; // a step with neither these nor a plan ends its own
    size_t member_count;
    plumb_position_rule spot;
    plumb_era era;
    int chance;     // percent; 0 stands for 100
    int copies;     // 0 stands for 1
    int per_area;   // square metres of floor for each further copy; 0 for none
    int least_area; // square metres, below which it is left out
    int gap;        // between the copies in a row
    int margin;     // that other arrangements leave round its first member
    bool essential; // the room is laid out anew if it does not fit, and never loses it to decay
    bool otherwise; // only if the step before placed nothing
    const plumb_furniture_model *unless_there; // it is left out if the room has one of these
    const struct plumb_room_step *plan;        // in place of members: all the steps of another plan
} plumb_room_step;

const plumb_room_step *plumb_steps_for(plumb_room_use use);

// Follows a plan. Returns how many essential steps, from the first, it met; INT_MAX if all. With
// `hasty`, it stops at the first that it cannot meet.
int plumb_arrange(plumb_room_layout *layout, const plumb_room_step *plan, int32_t room_variant,
                  uint32_t seed, bool hasty);

#endif
