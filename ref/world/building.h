// One building, as every generator leaves it and every later step reads it. Places are in the
// building's own space: metres, with the ground floor's top at y = 0 and the front towards +z.
#ifndef PLUMB_REF_WORLD_BUILDING_H
#define PLUMB_REF_WORLD_BUILDING_H

#include "world/pieces.h"

typedef enum plumb_building_kind {
    PLUMB_HOUSE,
    PLUMB_TOWER,
    PLUMB_WORKS,
    PLUMB_OFFICE,
    PLUMB_HOTEL,
    PLUMB_APARTMENT,
    PLUMB_HOSPITAL,
    PLUMB_BUILDING_KIND_COUNT,
} plumb_building_kind;

typedef enum plumb_state {
    PLUMB_PEAK,
    PLUMB_DECLINING,
    PLUMB_DECAYED,
    PLUMB_DEAD,
} plumb_state;

// The `room` and `cover` of the building shader.
typedef enum plumb_look {
    PLUMB_LOOK_PARLOUR,
    PLUMB_LOOK_OFFICE,
    PLUMB_LOOK_WORKS,
    PLUMB_LOOK_ATTIC,
} plumb_look;

typedef enum plumb_roofing {
    PLUMB_ROOFING_CORRUGATED,
    PLUMB_ROOFING_SLATE,
} plumb_roofing;

typedef enum plumb_room_use {
    PLUMB_USE_STAIR,
    PLUMB_USE_HALL,
    PLUMB_USE_PARLOUR,
    PLUMB_USE_KITCHEN,
    PLUMB_USE_BEDROOM,
    PLUMB_USE_BATHROOM,
    PLUMB_USE_STUDY,
    PLUMB_USE_ATTIC,
    PLUMB_USE_WORKSHOP,
    PLUMB_USE_STORE,
    PLUMB_USE_HALLWAY, // of a large building, as are those after it
    PLUMB_USE_LIFT,
    PLUMB_USE_ENTRY,
    PLUMB_USE_LIVING,
    PLUMB_USE_TWIN_BEDROOM,
    PLUMB_USE_LOUNGE,
    PLUMB_USE_ENTRYWAY,
    PLUMB_USE_RESTROOM,
    PLUMB_USE_OFFICE,
    PLUMB_USE_WARD,
    PLUMB_USE_COUNT,
} plumb_room_use;

// In the order of their enums; each ends at NULL.
extern const char *const plumb_building_kind_names[];
extern const char *const plumb_state_names[];
extern const char *const plumb_look_names[];
extern const char *const plumb_roofing_names[];
extern const char *const plumb_room_use_names[];

typedef struct plumb_room {
    plumb_room_use use;
    int storey;
    plumb_vec3 low, high; // between the faces of its walls, floor and ceiling
    bool unbuilt;         // it waits for materials, or is above a cutaway, so it has no light
} plumb_room;

typedef enum plumb_opening_kind {
    PLUMB_DOORWAY,
    PLUMB_WINDOW,
    PLUMB_MISSING_WALL, // light and walkers pass, and nothing hangs on it
    PLUMB_STAIRWAY,     // where a flight meets a floor; its rooms are on different storeys
} plumb_opening_kind;

typedef struct plumb_opening {
    plumb_opening_kind kind;
    int rooms[2];         // the second may be PLUMB_OUTDOORS
    plumb_vec3 low, high; // of the hole, through the whole wall
} plumb_opening;

typedef struct plumb_sconce {
    int room;
    size_t piece;
    plumb_vec3 anchor; // where its light is
} plumb_sconce;

// What a look into one storey has hidden.
typedef struct plumb_peeking {
    int storey;
    size_t groups, hidden_groups, hidden_pieces;
} plumb_peeking;

struct plumb_building {
    plumb_arena *arena; // holds the lists
    const char *name;
    size_t entry; // the item of `buildings` that asked for it
    plumb_building_kind kind;
    uint32_t seed;
    plumb_state state;
    plumb_look look;
    plumb_roofing roofing;
    const json_t *params; // the entry's, for the building shader; may be NULL
    const json_t *colors; // of its fabrics, by finish; may be NULL
    plumb_vec3 position;  // in the world
    float yaw;

    plumb_vec3 size; // of the box round its walls and roof, centred on x and z
    int storeys;
    float storey_height;
    bool out_of_memory; // something could not be added to a list
    bool lacks_a_hole;  // a wall had no room for that of a door or window
    PLUMB_LIST(plumb_room) rooms;
    PLUMB_LIST(plumb_opening) openings;
    PLUMB_LIST(plumb_sconce) sconces;
    PLUMB_LIST(plumb_piece) pieces;

    // See ref/pieces. Each may be NULL.
    const plumb_building *as_designed;
    const struct plumb_progress *progress;
    const plumb_peeking *peeking;
};

// Each gives the new item's index. A colour of all zeros becomes white. When memory runs out they
// set `out_of_memory`, and the index means nothing.
size_t plumb_add_piece(plumb_building *building, plumb_piece piece);
int plumb_add_room(plumb_building *building, plumb_room room);
void plumb_add_opening(plumb_building *building, plumb_opening opening);
void plumb_add_sconce(plumb_building *building, plumb_sconce sconce);

// Turns a vector about +y. Quarter turns are exact.
plumb_vec3 plumb_turn(plumb_vec3 v, float degrees);

plumb_vec3 plumb_building_to_world(const plumb_building *building, plumb_vec3 point);
plumb_vec3 plumb_building_from_world(const plumb_building *building, plumb_vec3 point);

static inline plumb_vec3 plumb_room_middle(const plumb_room *room)
{
    return plumb_vec3_scale(plumb_vec3_add(room->low, room->high), 0.5f);
}

// The room that holds a point, or PLUMB_OUTDOORS.
int plumb_room_holding(const plumb_building *building, plumb_vec3 point);

// The box, along the building's axes, round the box of a piece's form.
void plumb_piece_bounds(const plumb_piece *piece, plumb_vec3 *low, plumb_vec3 *high);

#endif
