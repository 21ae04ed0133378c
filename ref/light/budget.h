// Which rooms have a real light, as the camera moves.
#ifndef PLUMB_REF_LIGHT_BUDGET_H
#define PLUMB_REF_LIGHT_BUDGET_H

#include "light/plan.h"

typedef struct plumb_room_address {
    const plumb_building *building;
    int room;
} plumb_room_address;

typedef struct plumb_light_slot {
    plumb_room_address holder;
    bool leaving;
    float level; // of its fade, from 0 to 1
} plumb_light_slot;

// Set the first three, and zero the rest.
typedef struct plumb_light_budget {
    const plumb_light_rules *rules;
    const plumb_building *const *buildings;
    size_t building_count;

    int hand_outs;
    plumb_vec3 handed_out_at;
    plumb_room_address chosen[PLUMB_MOST_ROOM_LIGHTS]; // by the last hand-out, best first
    int chosen_count;
    // A light that fades out keeps its slot to the end, and the next room waits for it.
    plumb_light_slot slots[PLUMB_MOST_ROOM_LIGHTS];
    int slot_count;
} plumb_light_budget;

// Moves on by one frame, which comes `seconds` after the last. The first frame has no fades.
void plumb_light_budget_step(plumb_light_budget *budget, plumb_vec3 camera, float seconds);

// The room's slot, or NULL.
const plumb_light_slot *plumb_light_budget_find(const plumb_light_budget *budget,
                                                plumb_room_address room);

#endif
