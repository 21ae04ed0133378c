// One storey of a plan, as rectangles and doors. It takes microseconds, and allocates nothing.
#ifndef PLUMB_REF_CITY_FLOOR_H
#define PLUMB_REF_CITY_FLOOR_H

#include "city/plan.h"

enum {
    PLUMB_MOST_FLOOR_ROOMS = 6 * PLUMB_MOST_UNITS + 8,
    PLUMB_MOST_FLOOR_DOORS = 8 * PLUMB_MOST_UNITS + 16,
};

typedef struct plumb_floor_room {
    plumb_plot plot; // to the middle of its walls
    plumb_room_use use;
    int unit; // of the part, or PLUMB_NO_UNIT
} plumb_floor_room;

typedef enum plumb_passage {
    PLUMB_PASSAGE_DOOR, // it stands open, into the first room
    PLUMB_PASSAGE_ARCH,
    PLUMB_PASSAGE_NO_WALL,
    PLUMB_PASSAGE_UNIT_DOOR, // shut, as are the next two
    PLUMB_PASSAGE_LIFT_DOOR,
    PLUMB_PASSAGE_STREET_DOOR,
    PLUMB_PASSAGE_WALKWAY,
} plumb_passage;

typedef struct plumb_floor_door {
    plumb_passage passage;
    int rooms[2];       // the second may be PLUMB_OUTDOORS
    plumb_stretch hole; // it faces out of the first
    int number;         // of a unit's door; else 0
} plumb_floor_door;

// A flight that rises from this storey, or arrives at it, or both.
typedef struct plumb_floor_flight {
    int room;
    plumb_plot plot;
    plumb_facing foot;
    bool rises, arrives;
} plumb_floor_flight;

typedef struct plumb_floor {
    int room_count, door_count, flight_count;
    plumb_floor_room rooms[PLUMB_MOST_FLOOR_ROOMS];
    plumb_floor_door doors[PLUMB_MOST_FLOOR_DOORS];
    plumb_floor_flight flights[2];
} plumb_floor;

void plumb_lay_out_floor(const plumb_plan *plan, int storey, plumb_floor *out);

// The room behind the middle of a stretch, or PLUMB_OUTDOORS.
int plumb_floor_room_behind(const plumb_floor *floor, plumb_stretch stretch);

#endif
