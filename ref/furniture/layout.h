// One room while it is furnished: what is taken, and where the walker must still be able to go.
#ifndef PLUMB_REF_FURNITURE_LAYOUT_H
#define PLUMB_REF_FURNITURE_LAYOUT_H

#include "furniture/model.h"
#include "furniture/space.h"

// A piece that was there before the furniture.
typedef struct plumb_fixture {
    plumb_space box;
    plumb_piece_class piece_class;
    int quarters, storey;
} plumb_fixture;

typedef struct plumb_placed {
    const plumb_furniture_model *model; // NULL for a space that is only kept clear
    plumb_space box;
    plumb_space claim; // its box, and whatever else nothing may enter
    plumb_space front; // where no other arrangement may stand; may be empty
    bool underfoot;    // a rug: things stand on it
    bool spares_rugs;  // rugs may lie in it
    bool essential, gone;
    int quarters;
    int32_t variant;
    plumb_places goal;  // the walker must get to one of these; may be empty
    size_t arrangement; // the index of its first item
    size_t leader;      // the item that it goes with: what it stands on, if anything
} plumb_placed;

// A way into the room.
typedef struct plumb_entrance {
    plumb_places place;
    plumb_places beyond; // the place that goes as far through the wall as the grid allows
    plumb_space hole;
    bool has_door;
} plumb_entrance;

typedef struct plumb_room_layout {
    plumb_arena *arena;
    bool out_of_memory;
    plumb_space room;
    PLUMB_LIST(plumb_placed) items;
    PLUMB_LIST(plumb_entrance) entrances; // only those that the walker can join to the first
    plumb_places start;
    plumb_grid open;           // where the walker can get to
    plumb_grid trial, reached; // for plumb_layout_add
} plumb_room_layout;

// The room with no furniture.
plumb_room_layout plumb_layout_create(plumb_arena *arena, const plumb_building *building, int room,
                                      const plumb_fixture *fixtures, size_t fixture_count);

// Adds an item with no test.
void plumb_layout_append(plumb_room_layout *layout, const plumb_placed *item);

// All that the walker covers at these places.
plumb_space plumb_layout_space_at(const plumb_room_layout *layout, plumb_places places);

// Whether an item is in the room and clear of all else.
bool plumb_layout_has_room(const plumb_room_layout *layout, const plumb_placed *item);

// Adds items that have room, if the walker can then still get to every entrance and goal.
bool plumb_layout_add(plumb_room_layout *layout, const plumb_placed *items, size_t count);

// Adds paths from the first entrance to the others, and to each goal.
void plumb_layout_add_paths(plumb_room_layout *layout);

#endif
