#include "checks.h"

#include "furniture/walker.h"

#include <math.h>

#define USE(name) (1U << PLUMB_USE_##name)
#define EACH_DOOR(floor, door)                                                                     \
    for (const plumb_floor_door *(door) = (floor)->doors;                                          \
         (door) < (floor)->doors + (floor)->door_count; (door)++)

static const unsigned private_uses =
    USE(BEDROOM) | USE(TWIN_BEDROOM) | USE(WARD) | USE(KITCHEN) | USE(LIVING) | USE(BATHROOM);

typedef struct unit {
    unsigned uses;
    int rooms, number, hallway_doors;
    float area;
    plumb_plot bounds;
} unit;

// A unit is what stays joined when the hallway is taken away. It is filed under its first room.
typedef struct units {
    int of[PLUMB_MOST_FLOOR_ROOMS];
    unit all[PLUMB_MOST_FLOOR_ROOMS];
} units;

static float area_of(plumb_plot p)
{
    return fmaxf(p.x1 - p.x0, 0) * fmaxf(p.z1 - p.z0, 0);
}

static bool overlap(plumb_plot a, plumb_plot b)
{
    return a.x0 < b.x1 && b.x0 < a.x1 && a.z0 < b.z1 && b.z0 < a.z1;
}

static bool is_hallway(const plumb_floor *floor, int room)
{
    return room != PLUMB_OUTDOORS && floor->rooms[room].use == PLUMB_USE_HALLWAY;
}

// Gives each room the least index that doors lead to, through the hallway or not.
static void label(const plumb_floor *floor, bool through_hallway, int *of)
{
    for (int i = 0; i < PLUMB_MOST_FLOOR_ROOMS; i++) {
        of[i] = i;
    }
    for (bool changed = true; changed;) {
        changed = false;
        EACH_DOOR(floor, door)
        {
            const int a = door->rooms[0], b = door->rooms[1];
            if (b >= 0 && of[a] != of[b] &&
                (through_hallway || (!is_hallway(floor, a) && !is_hallway(floor, b)))) {
                of[a] = of[b] = of[a] < of[b] ? of[a] : of[b];
                changed = true;
            }
        }
    }
}

static void find_units(const plumb_floor *floor, units *found)
{
    label(floor, false, found->of);
    for (int i = 0; i < floor->room_count; i++) {
        const plumb_plot p = floor->rooms[i].plot;
        found->all[i] = (unit){.bounds = p};
        unit *own = &found->all[found->of[i]];
        own->uses |= 1U << floor->rooms[i].use;
        own->rooms++;
        own->area += area_of(p);
        own->bounds = (plumb_plot){fminf(own->bounds.x0, p.x0), fminf(own->bounds.z0, p.z0),
                                   fmaxf(own->bounds.x1, p.x1), fmaxf(own->bounds.z1, p.z1)};
    }
    EACH_DOOR(floor, door)
    {
        if (is_hallway(floor, door->rooms[1])) {
            found->all[found->of[door->rooms[0]]].hallway_doors++;
            found->all[found->of[door->rooms[0]]].number += door->number;
        }
    }
}

static bool lies_on_edge(plumb_stretch hole, plumb_plot p)
{
    if (hole.facing == PLUMB_FACING_FRONT || hole.facing == PLUMB_FACING_BACK) {
        return (hole.line == p.z0 || hole.line == p.z1) && hole.from >= p.x0 && hole.to <= p.x1;
    }
    return (hole.line == p.x0 || hole.line == p.x1) && hole.from >= p.z0 && hole.to <= p.z1;
}

static const char *door_fault(const plumb_floor *floor, plumb_plot outline)
{
    EACH_DOOR(floor, door)
    {
        const int other = door->rooms[1];
        if (!lies_on_edge(door->hole, floor->rooms[door->rooms[0]].plot) ||
            !lies_on_edge(door->hole,
                          other == PLUMB_OUTDOORS ? outline : floor->rooms[other].plot)) {
            return "a door is not in its rooms' wall";
        }
        if (door->hole.to - door->hole.from < 0.8f) {
            return "a door is too narrow";
        }
    }
    return NULL;
}

const char *tiling_fault(const plumb_floor *floor, plumb_plot outline)
{
    float area = 0;
    for (int i = 0; i < floor->room_count; i++) {
        const plumb_plot p = floor->rooms[i].plot;
        area += area_of(p);
        if (p.x0 < outline.x0 || p.x1 > outline.x1 || p.z0 < outline.z0 || p.z1 > outline.z1) {
            return "a room is outside";
        }
        for (int j = 0; j < i; j++) {
            if (overlap(p, floor->rooms[j].plot)) {
                return "rooms overlap";
            }
        }
    }
    if (area != area_of(outline)) {
        return "rooms leave a gap";
    }
    units found;
    find_units(floor, &found);
    for (int i = 0; i < floor->room_count; i++) {
        const unit *own = &found.all[i];
        if (own->number && own->area != area_of(own->bounds)) {
            return "a unit is no rectangle";
        }
    }
    return door_fault(floor, outline);
}

const char *route_fault(const plumb_floor *floor, plumb_building_kind kind)
{
    units found;
    label(floor, true, found.of);
    for (int i = 0; i < floor->room_count; i++) {
        if (found.of[i] != 0) {
            return "a room is cut off";
        }
    }
    find_units(floor, &found);
    bool entered[PLUMB_MOST_FLOOR_ROOMS] = {0};
    EACH_DOOR(floor, door)
    {
        entered[found.of[door->rooms[0]]] |= door->rooms[1] == PLUMB_OUTDOORS;
    }
    for (int i = 0; i < floor->flight_count; i++) {
        entered[found.of[floor->flights[i].room]] = true;
    }
    for (int i = 0; i < floor->room_count; i++) {
        const unit *own = &found.all[i];
        if (own->rooms && !is_hallway(floor, i) && own->hallway_doors != 1) {
            return "a unit has no door of its own, or shares one";
        }
        if (entered[i] && (own->uses & private_uses || (own->number && kind != PLUMB_OFFICE))) {
            return "a route crosses a private unit";
        }
    }
    return NULL;
}

// The uses of the rooms that open into the unit's room of this use.
static unsigned neighbours(const plumb_floor *floor, const units *found, int own,
                           plumb_room_use use, bool without_wall)
{
    unsigned uses = 0;
    EACH_DOOR(floor, door)
    {
        for (int side = 0; side < 2 && door->rooms[1] != PLUMB_OUTDOORS; side++) {
            const int room = door->rooms[side];
            if (found->of[room] == own && floor->rooms[room].use == use &&
                (door->passage == PLUMB_PASSAGE_NO_WALL) == without_wall) {
                uses |= 1U << floor->rooms[door->rooms[!side]].use;
            }
        }
    }
    return uses;
}

static const char *apartment_fault(const plumb_floor *floor, const units *found, int own)
{
    const unit *flat = &found->all[own];
    const bool kitchen = flat->uses & USE(KITCHEN);
    const unsigned bath = neighbours(floor, found, own, PLUMB_USE_BATHROOM, false);
    const unsigned entry = neighbours(floor, found, own, PLUMB_USE_ENTRY, false);
    const unsigned living = neighbours(floor, found, own, PLUMB_USE_LIVING, false);
    if ((flat->uses & ~USE(KITCHEN)) != (USE(ENTRY) | USE(BATHROOM) | USE(BEDROOM) | USE(LIVING)) ||
        flat->rooms != 4 + kitchen) {
        return "an apartment has the wrong rooms";
    }
    const bool sound = (bath == USE(ENTRY) || bath == USE(BEDROOM)) && entry & USE(HALLWAY) &&
                       (!kitchen || entry & USE(KITCHEN)) && living & USE(BEDROOM) &&
                       living & (USE(ENTRY) | USE(KITCHEN));
    return sound ? NULL : "an apartment has the wrong doors";
}

static const char *hotel_fault(const plumb_floor *floor, const units *found, int own)
{
    const bool sound =
        found->all[own].rooms == 3 &&
        neighbours(floor, found, own, PLUMB_USE_LIVING, false) == (USE(HALLWAY) | USE(BATHROOM)) &&
        neighbours(floor, found, own, PLUMB_USE_TWIN_BEDROOM, true) == USE(LIVING) &&
        neighbours(floor, found, own, PLUMB_USE_TWIN_BEDROOM, false) == 0;
    return sound ? NULL : "a hotel unit is no L";
}

const char *unit_fault(const plumb_floor *floor, plumb_building_kind kind, plumb_plot outline)
{
    const unsigned need_windows =
        USE(BEDROOM) | USE(TWIN_BEDROOM) | USE(WARD) | (kind == PLUMB_HOTEL ? 0 : USE(LIVING));
    units found;
    find_units(floor, &found);
    const char *fault = NULL;
    for (int i = 0; i < floor->room_count && !fault; i++) {
        const plumb_plot p = floor->rooms[i].plot;
        if (1U << floor->rooms[i].use & need_windows && p.z0 != outline.z0 && p.z1 != outline.z1) {
            fault = "a room lacks an outer wall";
        } else if (found.all[i].uses & private_uses && !found.all[i].number) {
            fault = "a private unit has no number";
        } else if (found.all[i].number && kind == PLUMB_APARTMENT) {
            fault = apartment_fault(floor, &found, i);
        } else if (found.all[i].number && kind == PLUMB_HOTEL) {
            fault = hotel_fault(floor, &found, i);
        }
    }
    return fault;
}

const char *number_fault(const plumb_floor *floor, int storey)
{
    bool seen[100] = {0};
    EACH_DOOR(floor, door)
    {
        if (!door->number) {
            continue;
        }
        if (door->number / 100 != storey + 1 || door->number % 2 != (door->hole.line > 0)) {
            return "a number is of another storey or side";
        }
        if (seen[door->number % 100]) {
            return "a number is repeated";
        }
        seen[door->number % 100] = true;
    }
    return NULL;
}

const char *walking_fault(const plumb_building *building, int storey)
{
    const plumb_room *rooms = building->rooms.items;
    bool closed[PLUMB_MOST_FLOOR_ROOMS];
    for (size_t i = 0; i < building->rooms.count; i++) {
        closed[i] = 1U << rooms[i].use & private_uses;
    }
    const plumb_vec3 low = {rooms->low.x, rooms->low.y, -0.1f};
    const plumb_vec3 high = {rooms->low.x + 1, rooms->high.y, 0.1f};
    const plumb_walk *all = plumb_walk_storey(building->arena, building, storey, low, high, NULL);
    const plumb_walk *guest =
        plumb_walk_storey(building->arena, building, storey, low, high, closed);
    for (size_t i = 0; i < building->rooms.count; i++) {
        if (!all || !plumb_walk_enters(all, &rooms[i])) {
            return "the walker cannot enter a room";
        }
    }
    for (size_t i = 0; i < building->openings.count; i++) {
        const plumb_opening *way = &building->openings.items[i];
        if (way->kind == PLUMB_DOORWAY && way->rooms[1] == PLUMB_OUTDOORS &&
            (!guest || !plumb_walk_touches(guest, way->low, way->high))) {
            return "a guest cannot reach an outer door";
        }
    }
    return NULL;
}
