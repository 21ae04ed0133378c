#include "light/budget.h"

#include <math.h>
#include <string.h>

// A fade that is nearer than this to its end has only rounding left to go.
#define FADE_ROUNDING 1e-4f

// What stands for the distance of the camera's own room, which comes before any other.
#define OWN_ROOM (-1.0f)

// The nearest rooms so far, best first. Of two equally near, the earlier stays ahead.
typedef struct ranking {
    plumb_room_address rooms[PLUMB_MOST_ROOM_LIGHTS];
    float distances[PLUMB_MOST_ROOM_LIGHTS];
    int count, most;
} ranking;

static bool would_rank(const ranking *best, float distance)
{
    return best->count < best->most ||
           (best->count > 0 && distance < best->distances[best->count - 1]);
}

static void rank(ranking *best, plumb_room_address room, float distance)
{
    if (!would_rank(best, distance)) {
        return;
    }
    best->count += best->count < best->most;
    int place = best->count - 1;
    for (; place > 0 && distance < best->distances[place - 1]; place--) {
        best->rooms[place] = best->rooms[place - 1];
        best->distances[place] = best->distances[place - 1];
    }
    best->rooms[place] = room;
    best->distances[place] = distance;
}

static float gap(float at, float low, float high)
{
    if (at < low) {
        return low - at;
    }
    return at > high ? at - high : 0;
}

static float level_distance(const plumb_room *room, plumb_vec3 point)
{
    return plumb_vec3_length((plumb_vec3){gap(point.x, room->low.x, room->high.x), 0,
                                          gap(point.z, room->low.z, room->high.z)});
}

static void rank_building(ranking *world, const plumb_light_rules *rules,
                          const plumb_building *building, plumb_vec3 camera)
{
    // No room is farther from the building's middle than its width and depth together.
    const plumb_vec3 apart = {camera.x - building->position.x, 0, camera.z - building->position.z};
    const float nearest = plumb_vec3_length(apart) - (building->size.x + building->size.z);
    if (nearest > 0 && !would_rank(world, nearest)) {
        return;
    }
    const plumb_vec3 point = plumb_building_from_world(building, camera);
    const int own = plumb_room_holding(building, point);
    float storey = own == PLUMB_OUTDOORS ? floorf(point.y / building->storey_height)
                                         : (float)building->rooms.items[own].storey;
    storey = building->peeking ? (float)building->peeking->storey : storey;
    ranking best = {.most = rules->lights_per_building};
    for (size_t i = 0; i < building->rooms.count; i++) {
        const plumb_room *room = &building->rooms.items[i];
        const float climb = rules->storey_distance * fabsf((float)room->storey - storey);
        if (!room->unbuilt) {
            rank(&best, (plumb_room_address){building, (int)i},
                 (int)i == own ? OWN_ROOM : level_distance(room, point) + climb);
        }
    }
    for (int i = 0; i < best.count; i++) {
        rank(world, best.rooms[i], best.distances[i]);
    }
}

static bool same_room(plumb_room_address a, plumb_room_address b)
{
    return a.building == b.building && a.room == b.room;
}

static void hand_out(plumb_light_budget *budget, plumb_vec3 camera)
{
    ranking best = {.most = budget->rules->lights_in_world};
    for (size_t i = 0; i < budget->building_count; i++) {
        rank_building(&best, budget->rules, budget->buildings[i], camera);
    }
    memcpy(budget->chosen, best.rooms, sizeof best.rooms);
    budget->chosen_count = best.count;
    budget->handed_out_at = camera;
    budget->hand_outs++;
    for (plumb_light_slot *slot = budget->slots; slot < budget->slots + budget->slot_count;
         slot++) {
        slot->leaving = true;
        for (int i = 0; i < best.count; i++) {
            slot->leaving &= !same_room(slot->holder, best.rooms[i]);
        }
    }
}

const plumb_light_slot *plumb_light_budget_find(const plumb_light_budget *budget,
                                                plumb_room_address room)
{
    for (int i = 0; i < budget->slot_count; i++) {
        if (same_room(budget->slots[i].holder, room)) {
            return &budget->slots[i];
        }
    }
    return NULL;
}

static bool has_space_in(const plumb_light_budget *budget, const plumb_building *building)
{
    int held = 0;
    for (int i = 0; i < budget->slot_count; i++) {
        held += budget->slots[i].holder.building == building;
    }
    return held < budget->rules->lights_per_building &&
           budget->slot_count < budget->rules->lights_in_world;
}

// Frees the slots of lights that have gone out, and gives free slots to the rooms that wait.
static void swap_slots(plumb_light_budget *budget)
{
    int kept = 0;
    for (int i = 0; i < budget->slot_count; i++) {
        budget->slots[kept] = budget->slots[i];
        kept += !budget->slots[i].leaving || budget->slots[i].level > 0;
    }
    budget->slot_count = kept;
    for (int i = 0; i < budget->chosen_count; i++) {
        const plumb_room_address room = budget->chosen[i];
        if (!plumb_light_budget_find(budget, room) && has_space_in(budget, room.building)) {
            budget->slots[budget->slot_count++] = (plumb_light_slot){.holder = room};
        }
    }
}

static float faded(const plumb_light_slot *slot, float amount)
{
    if (slot->leaving) {
        return slot->level - amount < FADE_ROUNDING ? 0 : slot->level - amount;
    }
    return slot->level + amount > 1 - FADE_ROUNDING ? 1 : slot->level + amount;
}

// `amount` is in whole fades. A slot changes hands at the moment that its light is out, even
// between two frames.
static void fade(plumb_light_budget *budget, float amount)
{
    while (amount > 0) {
        float stretch = amount;
        for (int i = 0; i < budget->slot_count; i++) {
            const plumb_light_slot *slot = &budget->slots[i];
            stretch = slot->leaving && slot->level < stretch ? slot->level : stretch;
        }
        for (int i = 0; i < budget->slot_count; i++) {
            budget->slots[i].level = faded(&budget->slots[i], stretch);
        }
        swap_slots(budget);
        amount = amount - stretch < FADE_ROUNDING ? 0 : amount - stretch;
    }
}

void plumb_light_budget_step(plumb_light_budget *budget, plumb_vec3 camera, float seconds)
{
    const float out_and_in = 2;
    const plumb_light_rules *rules = budget->rules;
    const bool first = budget->hand_outs == 0;
    if (rules->fade_seconds > 0) {
        const bool settles = seconds >= out_and_in * rules->fade_seconds;
        fade(budget, settles ? out_and_in : seconds / rules->fade_seconds);
    }
    const float moved = plumb_vec3_length(plumb_vec3_sub(camera, budget->handed_out_at));
    if (first || moved >= rules->hand_out_distance) {
        hand_out(budget, camera);
        swap_slots(budget);
    }
    if (first || rules->fade_seconds == 0) {
        fade(budget, out_and_in);
    }
}
