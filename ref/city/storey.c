// The inside of one storey.
#include "city/build.h"
#include "city/signs.h"

#define COAT(role, picture, metres, ...)                                                           \
    [PLUMB_ROLE_##role] = {PLUMB_PICTURE_##picture, metres, {__VA_ARGS__}}
#define DECOR(name, ...)                                                                           \
    static const plumb_paintwork name = PLUMB_PAINTWORK(name, #name, PLUMB_LOOK_OFFICE, __VA_ARGS__)
#define CEILING_TILES COAT(CEILING, TILE, 4.8f, 0.86f, 0.86f, 0.84f)
#define WHITE_TRIM COAT(FRAME, PLASTER, 1, 0.8f, 0.79f, 0.75f)

DECOR(office_decor, CEILING_TILES, COAT(LINING, PLASTER, 2, 0.74f, 0.74f, 0.7f),
      COAT(FLOOR, PLASTER, 0.25f, 0.17f, 0.21f, 0.27f));
DECOR(hotel_decor, COAT(LINING, PLASTER, 2, 0.78f, 0.7f, 0.56f),
      COAT(FLOOR, WALLPAPER, 0.5f, 0.27f, 0.09f, 0.08f));
DECOR(apartment_decor, WHITE_TRIM, COAT(LINING, PLASTER, 2, 0.76f, 0.75f, 0.66f),
      COAT(FLOOR, BOARDS, 1.4f, 0.5f, 0.31f, 0.16f));
DECOR(hospital_decor, CEILING_TILES, WHITE_TRIM, COAT(LINING, PLASTER, 2, 0.8f, 0.83f, 0.8f),
      COAT(WAINSCOT, PLASTER, 2, 0.36f, 0.6f, 0.58f), COAT(FLOOR, TILE, 3.2f, 0.56f, 0.6f, 0.56f));
DECOR(stair_decor, COAT(LINING, PLASTER, 2, 0.72f, 0.71f, 0.66f),
      COAT(FLOOR, TILE, 3.2f, 0.48f, 0.47f, 0.44f));
DECOR(steel, COAT(FRAME, PLASTER, 1, 0.5f, 0.52f, 0.55f),
      COAT(WAINSCOT, PLASTER, 1, 0.47f, 0.49f, 0.52f),
      COAT(LINING, PLASTER, 1, 0.5f, 0.52f, 0.55f));

static const plumb_paintwork *decor_of(plumb_building_kind kind, plumb_room_use use)
{
    static const plumb_paintwork *const by_use[PLUMB_USE_COUNT] = {
        [PLUMB_USE_BATHROOM] = PLUMB_PAINT(TILE),   [PLUMB_USE_RESTROOM] = PLUMB_PAINT(TILE),
        [PLUMB_USE_KITCHEN] = PLUMB_PAINT(KITCHEN), [PLUMB_USE_STAIR] = &stair_decor,
        [PLUMB_USE_STORE] = &stair_decor,           [PLUMB_USE_LIFT] = &steel};
    static const plumb_paintwork *const by_kind[PLUMB_BUILDING_KIND_COUNT] = {
        [PLUMB_OFFICE] = &office_decor,
        [PLUMB_HOTEL] = &hotel_decor,
        [PLUMB_APARTMENT] = &apartment_decor,
        [PLUMB_HOSPITAL] = &hospital_decor};
    return by_use[use] ? by_use[use] : by_kind[kind];
}

static plumb_lining_style style_of(plumb_building_kind kind, plumb_room_use use)
{
    const bool tiled =
        use == PLUMB_USE_BATHROOM || use == PLUMB_USE_RESTROOM || use == PLUMB_USE_KITCHEN;
    const bool panelled = kind == PLUMB_HOTEL && use == PLUMB_USE_HALLWAY;
    const bool wiped = decor_of(kind, use) == &hospital_decor;
    return tiled || panelled || wiped ? PLUMB_LINING_DADO : PLUMB_LINING_SKIRTED;
}

typedef struct works {
    plumb_level level;
    const plumb_plan *plan;
    plumb_floor floor;
    int first_room; // the building's index for the floor's first
} works;

// ---- Rooms

static const plumb_piece_kind ceiling_lamp_piece = {
    "ceiling_lamp",
    PLUMB_PIECE_SCONCE,
    {{&plumb_lamp_glass_finish, plumb_generate_board}},
    {1, 1, 0.85f}};

static void add_lamp(const works *at, int index)
{
    const plumb_room *room = &at->level.building->rooms.items[index];
    const bool strip = at->plan->kind == PLUMB_OFFICE || at->plan->kind == PLUMB_HOSPITAL;
    plumb_piece lamp = {.kind = &ceiling_lamp_piece,
                        .form.size = {strip ? 1.125f : 0.4375f, 0.0625f, strip ? 0.3125f : 0.4375f},
                        .position = plumb_room_middle(room),
                        .room = index};
    lamp.position.y = room->high.y - lamp.form.size.y;
    // Any higher, its light would burn a spot into the ceiling.
    const plumb_vec3 anchor = {lamp.position.x, room->high.y - 0.875f, lamp.position.z};
    plumb_add_sconce(at->level.building,
                     (plumb_sconce){index, plumb_level_add(&at->level, lamp, NULL), anchor});
}

// Lines what is left of a side beside a missing wall, and closes the corner there.
static void line_beside(const works *at, const plumb_room_design *design, int room,
                        plumb_stretch gap)
{
    plumb_stretch wall = plumb_inner_side(design->plot, gap.facing);
    if (wall.from < gap.from) {
        wall.to = gap.from + PLUMB_LINING_DEPTH;
    } else if (wall.to > gap.to) {
        wall.from = gap.to - PLUMB_LINING_DEPTH;
    } else {
        return;
    }
    plumb_add_lining(&at->level, wall, room, design->style, design->paint);
}

// Gives how many of the room's sides have a missing wall. Each gap faces out of the room.
static int find_gaps(const plumb_floor *floor, int room, plumb_stretch gaps[PLUMB_FACING_COUNT])
{
    int count = 0;
    for (const plumb_floor_door *door = floor->doors; door < floor->doors + floor->door_count;
         door++) {
        for (int side = 0; side < 2 && door->passage == PLUMB_PASSAGE_NO_WALL; side++) {
            if (door->rooms[side] == room) {
                gaps[count] = door->hole;
                gaps[count++].facing =
                    (door->hole.facing + 2 * (unsigned)side) % PLUMB_FACING_COUNT;
            }
        }
    }
    return count;
}

static void add_room(const works *at, int index)
{
    const plumb_floor_room *room = &at->floor.rooms[index];
    plumb_room_design design = {.use = room->use,
                                .plot = room->plot,
                                .style = style_of(at->plan->kind, room->use),
                                .paint = decor_of(at->plan->kind, room->use)};
    for (int i = 0; i < at->floor.flight_count; i++) {
        const plumb_floor_flight *flight = &at->floor.flights[i];
        if (flight->room == index) {
            design.floor_well = flight->arrives ? flight->plot : (plumb_plot){0};
            design.ceiling_well = flight->rises ? flight->plot : (plumb_plot){0};
        }
    }
    plumb_stretch gaps[PLUMB_FACING_COUNT];
    const int gap_count = find_gaps(&at->floor, index, gaps);
    for (int i = 0; i < gap_count; i++) {
        design.open_sides |= 1U << gaps[i].facing;
    }
    const int built = plumb_build_room(&at->level, &design);
    if (at->level.building->out_of_memory) {
        return;
    }
    for (int i = 0; i < gap_count; i++) {
        line_beside(at, &design, built, gaps[i]);
    }
    // A missing wall is as thick as any other, since part of its side may be real.
    plumb_room *box = &at->level.building->rooms.items[built];
    box->low.x = room->plot.x0 + PLUMB_LINING_DEPTH;
    box->low.z = room->plot.z0 + PLUMB_LINING_DEPTH;
    box->high.x = room->plot.x1 - PLUMB_LINING_DEPTH;
    box->high.z = room->plot.z1 - PLUMB_LINING_DEPTH;
    add_lamp(at, built);
}

// ---- Doors

static void add_missing_wall(const works *at, const plumb_floor_door *door)
{
    plumb_stretch clear = door->hole;
    clear.from += PLUMB_LINING_DEPTH;
    clear.to -= PLUMB_LINING_DEPTH;
    const plumb_vec2 size = {at->level.height - 2 * PLUMB_SLAB_DEPTH, 2 * PLUMB_LINING_DEPTH};
    plumb_piece box = plumb_piece_along(&at->level, NULL, clear, 0, size);
    box.position = plumb_stretch_point(clear, at->level.base, 0);
    plumb_opening opening = {
        .kind = PLUMB_MISSING_WALL,
        .rooms = {at->first_room + door->rooms[0], at->first_room + door->rooms[1]}};
    plumb_piece_bounds(&box, &opening.low, &opening.high);
    plumb_add_opening(at->level.building, opening);
}

// On the hallway's side of a shut door.
static void add_door_plate(const works *at, const plumb_floor_door *door)
{
    plumb_building *building = at->level.building;
    const char *text =
        door->number ? plumb_arena_format(building->arena, "%d", door->number) : "Lift";
    const plumb_piece like = {.position =
                                  plumb_stretch_point(door->hole, at->level.base + 1.45f, 0.025f),
                              .yaw = 90 * (float)door->hole.facing,
                              .color = {0.9f, 0.82f, 0.6f, 1},
                              .storey = at->level.storey,
                              .room = at->first_room + door->rooms[1]};
    building->out_of_memory |= !text;
    if (text) {
        plumb_add_plate(building, like, (plumb_vec3){0.5625f, 0.25f, 0.015625f}, text,
                        (plumb_vec4){0.005f, 0.005f, 0.005f, 1});
    }
}

static void add_door(const works *at, const plumb_floor_door *door)
{
    static const plumb_door_leaf leaves[] = {[PLUMB_PASSAGE_DOOR] = PLUMB_DOOR_OPEN,
                                             [PLUMB_PASSAGE_UNIT_DOOR] = PLUMB_DOOR_SHUT,
                                             [PLUMB_PASSAGE_LIFT_DOOR] = PLUMB_DOOR_SHUT,
                                             [PLUMB_PASSAGE_STREET_DOOR] = PLUMB_DOOR_SHUT,
                                             [PLUMB_PASSAGE_WALKWAY] = PLUMB_DOOR_NONE};
    if (door->passage == PLUMB_PASSAGE_NO_WALL) {
        add_missing_wall(at, door);
        return;
    }
    plumb_build_door(
        &at->level,
        &(plumb_door_design){.hole = door->hole,
                             .outer = door->rooms[1] == PLUMB_OUTDOORS,
                             .leaf = leaves[door->passage],
                             .paint = door->passage == PLUMB_PASSAGE_LIFT_DOOR ? &steel : NULL});
    if (door->number || door->passage == PLUMB_PASSAGE_LIFT_DOOR) {
        add_door_plate(at, door);
    }
}

// ---- Windows and stairs

static void add_windows(const works *at)
{
    plumb_building *building = at->level.building;
    plumb_bay_window windows[PLUMB_MOST_WINDOWS];
    const int count = plumb_list_windows(at->plan, at->level.storey, &at->floor, windows);
    for (const plumb_bay_window *window = windows; window < windows + count; window++) {
        plumb_build_window(
            &at->level,
            &(plumb_window_design){.hole = window->hole,
                                   .sill = PLUMB_SILL,
                                   .height = PLUMB_WINDOW_HEIGHT,
                                   .columns = window->obscured ? 1 : 2,
                                   .glass = window->obscured ? &plumb_glass_block_finish : NULL});
        if (!building->out_of_memory) {
            building->pieces.items[building->pieces.count - 1].color = window->tint;
        }
    }
}

// Round the well at the top of the stairs, but for the end where one steps off.
static void fence_well(const works *at, const plumb_floor_flight *flight)
{
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT; side++) {
        const bool head = side == (flight->foot + 2) % PLUMB_FACING_COUNT;
        const plumb_stretch edge = plumb_outer_side(flight->plot, side);
        const bool walled =
            plumb_floor_room_behind(&at->floor, (plumb_stretch){(side + 2) % PLUMB_FACING_COUNT,
                                                                edge.line, edge.from, edge.to}) !=
            flight->room;
        if (!head && !walled && !flight->rises) {
            plumb_add_railing(&at->level, edge, at->first_room + flight->room);
        }
    }
}

// Its well opens into no room until the storey above is built.
static void add_rising(const plumb_level *level, const plumb_floor_flight *flight, int room)
{
    // The main flight has a wall on its left.
    const int left = flight->foot == PLUMB_FACING_FRONT ? 0 : PLUMB_RAIL_LEFT;
    plumb_build_flight(level, flight->plot, flight->foot, left | PLUMB_RAIL_RIGHT, room);
    const plumb_level upper = plumb_level_of(level->building, level->storey + 1);
    plumb_add_stairway(&upper, flight->plot, room, PLUMB_OUTDOORS);
}

static bool open_well_into(const works *at, plumb_plot well, int room)
{
    plumb_building *building = at->level.building;
    for (size_t i = building->openings.count; i-- > 0;) {
        plumb_opening *way = &building->openings.items[i];
        if (way->kind == PLUMB_STAIRWAY && way->high.y == at->level.base && way->low.x == well.x0 &&
            way->low.z == well.z0) {
            way->rooms[1] = room;
            return true;
        }
    }
    return false;
}

// A storey needs the flight that arrives at it, even if the one below is not built.
static void add_flight(const works *at, const plumb_floor_flight *flight)
{
    const int room = at->first_room + flight->room;
    if (flight->arrives) {
        fence_well(at, flight);
        if (!open_well_into(at, flight->plot, room)) {
            const plumb_level below = plumb_level_of(at->level.building, at->level.storey - 1);
            add_rising(&below, flight, room);
            open_well_into(at, flight->plot, room);
        }
    }
    if (flight->rises) {
        add_rising(&at->level, flight, room);
    }
}

void plumb_build_storey(plumb_building *building, const plumb_plan *plan, int storey)
{
    works at = {.level = plumb_level_of(building, storey),
                .plan = plan,
                .first_room = (int)building->rooms.count};
    plumb_lay_out_floor(plan, storey, &at.floor);
    for (int i = 0; i < at.floor.room_count; i++) {
        add_room(&at, i);
    }
    if (building->out_of_memory) {
        return;
    }
    for (int i = 0; i < at.floor.flight_count; i++) {
        add_flight(&at, &at.floor.flights[i]);
    }
    plumb_add_facades(&at.level, plumb_part_plot(plan, plumb_part_at(plan, storey)),
                      plumb_facade_styles[plan->style].paint);
    for (int i = 0; i < at.floor.door_count; i++) {
        add_door(&at, &at.floor.doors[i]);
    }
    add_windows(&at);
}
