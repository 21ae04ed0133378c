#include "city/floor.h"

#include <math.h>

#define INNER_ROW 5.0f // from the hallway's middle to the wall between inner and outer rooms
#define LIFT_BACK 3.0f
#define DOOR_WIDTH 0.875f
#define WIDE_DOOR 1.25f
#define JAMB 0.1875f // the least wall beside a door
#define FLIGHT_LENGTH 3.75f
#define FLIGHT_WIDTH 1.25f

// A unit, or one side of the core. `u` runs along the hallway, and `v` away from its middle.
typedef struct frame {
    const plumb_plan *plan;
    plumb_floor *floor;
    int storey, hallway, unit;
    float origin, along, away; // x = origin + along * u, and z = away * v
    float width, depth;
    bool is_public;
} frame;

static float x_at(const frame *at, float u)
{
    return at->origin + at->along * u;
}

static plumb_plot plot_at(const frame *at, float u0, float v0, float u1, float v1)
{
    const float x0 = x_at(at, u0), x1 = x_at(at, u1), z0 = at->away * v0, z1 = at->away * v1;
    return (plumb_plot){plumb_lesser_float(x0, x1), plumb_lesser_float(z0, z1),
                        plumb_greater_float(x0, x1), plumb_greater_float(z0, z1)};
}

static plumb_room_use public_use(plumb_room_use use)
{
    switch (use) {
    case PLUMB_USE_BEDROOM:
    case PLUMB_USE_TWIN_BEDROOM:
    case PLUMB_USE_WARD:
    case PLUMB_USE_KITCHEN:
        return PLUMB_USE_LOUNGE;
    case PLUMB_USE_LIVING:
        return PLUMB_USE_ENTRYWAY;
    case PLUMB_USE_BATHROOM:
        return PLUMB_USE_RESTROOM;
    default:
        return use;
    }
}

static int add_room(const frame *at, plumb_room_use use, plumb_plot plot)
{
    at->floor->rooms[at->floor->room_count] =
        (plumb_floor_room){plot, at->is_public ? public_use(use) : use, at->unit};
    return at->floor->room_count++;
}

static int add_inner(const frame *at, plumb_room_use use, float u0, float u1)
{
    return add_room(at, use, plot_at(at, u0, PLUMB_HALF_HALLWAY, u1, INNER_ROW));
}

static int add_outer(const frame *at, plumb_room_use use, float u0, float u1)
{
    return add_room(at, use, plot_at(at, u0, INNER_ROW, u1, at->depth));
}

static int add_deep(const frame *at, plumb_room_use use, float u0, float u1)
{
    return add_room(at, use, plot_at(at, u0, PLUMB_HALF_HALLWAY, u1, at->depth));
}

// What two rooms have in common, facing out of the first. It is empty if they do not meet.
static plumb_stretch shared_wall(plumb_plot first, plumb_plot second)
{
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT; side++) {
        plumb_stretch wall = plumb_outer_side(first, side);
        const plumb_stretch other = plumb_outer_side(second, (side + 2) % PLUMB_FACING_COUNT);
        wall.from = plumb_greater_float(wall.from, other.from);
        wall.to = plumb_lesser_float(wall.to, other.to);
        if (wall.line == other.line && wall.from < wall.to) {
            return wall;
        }
    }
    return (plumb_stretch){0};
}

// Puts a door as near to (u, v) as it goes. False if the rooms share too little wall for one.
static bool join(const frame *at, int first, int second, plumb_passage passage, float u, float v)
{
    plumb_floor *floor = at->floor;
    plumb_stretch hole = shared_wall(floor->rooms[first].plot, floor->rooms[second].plot);
    const bool wide = floor->rooms[first].unit == PLUMB_NO_UNIT && passage != PLUMB_PASSAGE_DOOR;
    const float width = wide ? WIDE_DOOR : DOOR_WIDTH, margin = 0.5f * width + JAMB;
    if (hole.to - hole.from < 2 * margin) {
        return false;
    }
    if (passage != PLUMB_PASSAGE_NO_WALL) {
        const float wanted = hole.facing % 2 ? at->away * v : x_at(at, u);
        hole = plumb_stretch_part(
            hole, plumb_clamp_float(wanted, hole.from + margin, hole.to - margin), width);
    }
    floor->doors[floor->door_count++] = (plumb_floor_door){passage, {first, second}, hole, 0};
    return true;
}

// The first storey's numbers start at 101, and the front row has the odd ones.
static void add_unit_door(const frame *at, int room, float u)
{
    join(at, room, at->hallway, at->is_public ? PLUMB_PASSAGE_ARCH : PLUMB_PASSAGE_UNIT_DOOR, u, 0);
    at->floor->doors[at->floor->door_count - 1].number =
        at->is_public ? 0 : 100 * (at->storey + 1) + at->unit + 1;
}

// ---- Units. Each gives its largest room on the outer wall.

static int lay_out_office(const frame *at)
{
    const int office = add_deep(at, PLUMB_USE_OFFICE, 0, at->width);
    add_unit_door(at, office, 0.5f * at->width);
    return office;
}

// A hotel's unit, or a hospital's.
static int lay_out_suite(const frame *at, const plumb_unit *unit)
{
    const bool ward = at->plan->kind == PLUMB_HOSPITAL;
    const float bath_end = 0.25f * (float)unit->bath_quarters;
    const int bath = add_inner(at, PLUMB_USE_BATHROOM, 0, bath_end);
    const int living =
        add_inner(at, ward ? PLUMB_USE_ENTRY : PLUMB_USE_LIVING, bath_end, at->width);
    const int bedroom = add_outer(at, ward ? PLUMB_USE_WARD : PLUMB_USE_TWIN_BEDROOM, 0, at->width);
    add_unit_door(at, living, bath_end);
    join(at, bath, living, PLUMB_PASSAGE_DOOR, 0, 0);
    join(at, living, bedroom, PLUMB_PASSAGE_NO_WALL, 0, 0);
    return bedroom;
}

static int lay_out_apartment(const frame *at, const plumb_unit *unit)
{
    const float bath_end = 0.25f * (float)unit->bath_quarters;
    const float entry_end = bath_end + 0.25f * (float)unit->entry_quarters;
    const float bedroom_end = PLUMB_BAY * (unit->bays > 5 ? 3.0f : 2.0f);
    const int bath = add_inner(at, PLUMB_USE_BATHROOM, 0, bath_end);
    const int entry = add_inner(at, PLUMB_USE_ENTRY, bath_end, entry_end);
    const int bedroom = add_outer(at, PLUMB_USE_BEDROOM, 0, bedroom_end);
    const int living = add_outer(at, PLUMB_USE_LIVING, bedroom_end, at->width);
    add_unit_door(at, entry, bath_end + 1);
    join(at, bath, unit->bath_off_bedroom ? bedroom : entry, PLUMB_PASSAGE_DOOR, bath_end, 0);
    join(at, bedroom, living, PLUMB_PASSAGE_ARCH, 0, 0);
    join(at, bedroom, entry, PLUMB_PASSAGE_DOOR, bedroom_end, 0);
    const bool direct = join(at, living, entry, PLUMB_PASSAGE_ARCH, 0, 0);
    if (unit->has_kitchen) {
        const int kitchen = add_inner(at, PLUMB_USE_KITCHEN, entry_end, at->width);
        join(at, kitchen, entry, PLUMB_PASSAGE_ARCH, 0, INNER_ROW);
        // No guest should have to cross the bedroom.
        if (unit->kitchen_meets_living || !direct) {
            join(at, kitchen, living, PLUMB_PASSAGE_ARCH, 0, 0);
        }
    }
    return living;
}

// Whether the flight between the parts starts or ends in this unit.
static bool is_linked(const frame *at, const plumb_unit *unit)
{
    const plumb_plan *plan = at->plan;
    const int above_lower = at->storey - plan->parts[0].storeys;
    return plan->linked_unit != PLUMB_NO_UNIT && (above_lower == -1 || above_lower == 0) &&
           plan->linked_unit % 2 == at->unit % 2 &&
           plan->parts[0].units[plan->linked_unit].first_bay == unit->first_bay;
}

static void add_link(const frame *at, int room)
{
    const plumb_plot whole = at->floor->rooms[room].plot;
    const float middle = 0.5f * (whole.x0 + whole.x1), wall = at->depth - PLUMB_GRID;
    plumb_plot plot = plot_at(at, 0, wall - FLIGHT_WIDTH, 0, wall);
    plot.x0 = middle - 0.5f * FLIGHT_LENGTH;
    plot.x1 = middle + 0.5f * FLIGHT_LENGTH;
    const bool rises = at->storey < at->plan->parts[0].storeys;
    at->floor->flights[at->floor->flight_count++] =
        (plumb_floor_flight){room, plot, PLUMB_FACING_LEFT, rises, !rises};
}

static void lay_out_unit(frame *at, const plumb_unit *unit)
{
    const plumb_building_kind kind = at->plan->kind;
    const plumb_walkway *walkway = &at->plan->walkways[at->unit % 2];
    const bool walked = plumb_walkway_reaches(walkway, at->storey) &&
                        plumb_unit_at(at->plan->parts, walkway->bay) == at->unit - at->unit % 2;
    at->is_public = kind != PLUMB_OFFICE && (walked || is_linked(at, unit));
    at->away = at->unit % 2 ? -1 : 1;
    at->along = unit->mirrored ? -1 : 1;
    at->origin =
        plumb_bay_x(at->plan, (float)(unit->first_bay + (unit->mirrored ? unit->bays : 0)));
    int largest = 0;
    if (kind == PLUMB_OFFICE) {
        largest = lay_out_office(at);
    } else {
        largest = kind == PLUMB_APARTMENT ? lay_out_apartment(at, unit) : lay_out_suite(at, unit);
    }
    if (is_linked(at, unit)) {
        add_link(at, largest);
    }
}

// ---- What all share

static void lay_out_core(frame *at)
{
    const plumb_building_kind kind = at->plan->kind;
    const bool residential = kind == PLUMB_HOTEL || kind == PLUMB_APARTMENT;
    const plumb_room_use upstairs = kind == PLUMB_OFFICE ? PLUMB_USE_OFFICE : PLUMB_USE_LOUNGE;
    const float stair_end = 2 * PLUMB_BAY;
    const int lobby = add_deep(at, at->storey ? upstairs : PLUMB_USE_ENTRYWAY, 0, at->width);
    join(at, lobby, at->hallway, PLUMB_PASSAGE_ARCH, 0.5f * at->width, 0);

    at->away = -1;
    const int stair = add_deep(at, PLUMB_USE_STAIR, 0, stair_end);
    const int lift = add_room(at, PLUMB_USE_LIFT,
                              plot_at(at, stair_end, PLUMB_HALF_HALLWAY, at->width, LIFT_BACK));
    const int behind = add_room(at, residential ? PLUMB_USE_STORE : PLUMB_USE_RESTROOM,
                                plot_at(at, stair_end, LIFT_BACK, at->width, at->depth));
    join(at, stair, at->hallway, PLUMB_PASSAGE_ARCH, 1.5f, 0);
    join(at, lift, at->hallway, PLUMB_PASSAGE_LIFT_DOOR, stair_end + 1, 0);
    join(at, behind, stair, PLUMB_PASSAGE_DOOR, 0, 0);
    // Against the lining, the well's edge would lie in the wall's face.
    const float left = 2 * PLUMB_LINING_DEPTH, foot = LIFT_BACK + 0.5f;
    const plumb_plot flight = plot_at(at, left, foot, left + FLIGHT_WIDTH, foot + FLIGHT_LENGTH);
    at->floor->flights[at->floor->flight_count++] =
        (plumb_floor_flight){stair, flight, PLUMB_FACING_FRONT,
                             at->storey + 1 < plumb_plan_storeys(at->plan), at->storey > 0};
}

// The hallway is cut at each pair of units, since a room has one light.
static frame extend_hallway(const frame *last, int first_bay, int bays)
{
    frame at = *last;
    at.unit = PLUMB_NO_UNIT;
    at.is_public = false;
    at.origin = plumb_bay_x(at.plan, (float)first_bay);
    at.along = at.away = 1;
    at.width = PLUMB_BAY * (float)bays;
    at.hallway = add_room(&at, PLUMB_USE_HALLWAY,
                          plot_at(&at, 0, -PLUMB_HALF_HALLWAY, at.width, PLUMB_HALF_HALLWAY));
    if (at.hallway > 0) {
        join(&at, last->hallway, at.hallway, PLUMB_PASSAGE_NO_WALL, 0, 0);
    }
    return at;
}

static void add_outer_door(plumb_floor *floor, plumb_passage passage, plumb_stretch hole)
{
    floor->doors[floor->door_count++] = (plumb_floor_door){
        passage, {plumb_floor_room_behind(floor, hole), PLUMB_OUTDOORS}, hole, 0};
}

static void add_outer_doors(const plumb_plan *plan, int storey, plumb_floor *floor)
{
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT && storey == 0; side++) {
        if (plan->street_doors & 1 << side) {
            add_outer_door(floor, PLUMB_PASSAGE_STREET_DOOR, plumb_street_door(plan, side));
        }
    }
    for (int row = 0; row < 2; row++) {
        const plumb_walkway *walkway = &plan->walkways[row];
        if (plumb_walkway_reaches(walkway, storey)) {
            const plumb_stretch wall =
                plumb_outer_side(plumb_part_plot(plan, plan->parts), plumb_row_side(row));
            const float x = plumb_bay_x(plan, (float)walkway->bay + 0.5f);
            add_outer_door(floor, PLUMB_PASSAGE_WALKWAY, plumb_stretch_part(wall, x, WIDE_DOOR));
        }
    }
}

void plumb_lay_out_floor(const plumb_plan *plan, int storey, plumb_floor *out)
{
    const plumb_plan_part *part = plumb_part_at(plan, storey);
    out->room_count = out->door_count = out->flight_count = 0;
    frame at = {.plan = plan, .floor = out, .storey = storey, .depth = plan->half_depth};
    for (int i = 0; i < part->unit_count; i++) {
        const plumb_unit *unit = &part->units[i];
        if (i % 2 == 0 && unit->first_bay == plan->core_bay + PLUMB_CORE_BAYS) {
            at = extend_hallway(&at, plan->core_bay, PLUMB_CORE_BAYS);
            lay_out_core(&at);
        }
        if (i % 2 == 0) {
            at = extend_hallway(&at, unit->first_bay, unit->bays);
        }
        at.unit = i;
        lay_out_unit(&at, unit);
    }
    add_outer_doors(plan, storey, out);
}

int plumb_floor_room_behind(const plumb_floor *floor, plumb_stretch stretch)
{
    const plumb_vec3 at = plumb_stretch_point(stretch, 0, -PLUMB_GRID);
    for (int i = 0; i < floor->room_count; i++) {
        const plumb_plot plot = floor->rooms[i].plot;
        if (at.x >= plot.x0 && at.x < plot.x1 && at.z >= plot.z0 && at.z < plot.z1) {
            return i;
        }
    }
    return PLUMB_OUTDOORS;
}
