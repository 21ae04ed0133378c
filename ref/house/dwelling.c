// A house: a stair's bay with a wing of two rooms on one side or on each, under an attic.
#include "house/parts.h"

enum choice {
    WALLS = 1,
    WOOD,
    SHUTTERS,
    LIGHTS,
    LAYOUT,
    STOREYS,
    DEPTH,
    FIRST_WING,
    SECOND_WING,
    PITCH,
    GABLE_FRONT,
    CHIMNEY,
    PORCH,
    PAPER = 100,       // plus the room's index
    SIDE_WINDOW = 200, // plus the room's index
};

#define ATTIC_HEIGHT 2.75f

typedef struct wing {
    plumb_plot plot;
    plumb_facing outer_side;
} wing;

typedef struct dwelling {
    plumb_building *building;
    plumb_style style;
    plumb_roof roof;
    plumb_bay bay;
    wing wings[2];
    int wing_count;
} dwelling;

static plumb_style choose_style(const plumb_building *building)
{
    const plumb_paintwork *const walls[] = {PLUMB_PAINT(RED_BRICK), PLUMB_PAINT(YELLOW_BRICK),
                                            PLUMB_PAINT(CREAM),     PLUMB_PAINT(PINK),
                                            PLUMB_PAINT(WHITE),     PLUMB_PAINT(BLUE_BOARDS)};
    const plumb_paintwork *const woods[] = {PLUMB_PAINT(GREEN_WOOD), PLUMB_PAINT(RED_WOOD),
                                            PLUMB_PAINT(DARK_WOOD)};
    const int wall = plumb_choose(building, WALLS, PLUMB_COUNT(walls));
    return (plumb_style){
        .walls = walls[wall],
        .wood = woods[plumb_choose(building, WOOD, PLUMB_COUNT(woods))],
        .window = {.sill = 0.875f,
                   .height = 1.5f,
                   .columns = 2,
                   .rows = 2 + plumb_choose(building, LIGHTS, 2)},
        .window_width = 0.875f,
        .shutters = wall >= 2 && plumb_choose(building, SHUTTERS, 3) > 0,
        .lintels = wall < 2,
    };
}

static dwelling lay_out(plumb_building *building)
{
    dwelling house = {.building = building, .style = choose_style(building), .wing_count = 1};
    const int layout = plumb_choose(building, LAYOUT, 3);
    const float first = plumb_choose_length(building, FIRST_WING, 4, 5);
    const float second = layout == 2 ? plumb_choose_length(building, SECOND_WING, 3.5f, 4.5f) : 0;
    const float x = 0.5f * (first + PLUMB_BAY_WIDTH + second);
    const float z = 0.5f * plumb_choose_length(building, DEPTH, 7, 8.5f);
    const plumb_plot plot = {-x, -z, x, z};
    house.bay = plumb_end_bay((plumb_plot){second - x, -z, x, z},
                              layout == 1 ? PLUMB_FACING_RIGHT : PLUMB_FACING_LEFT);
    const wing right = {{house.bay.plot.x1, -z, x, z}, PLUMB_FACING_RIGHT};
    const wing left = {{-x, -z, house.bay.plot.x0, z}, PLUMB_FACING_LEFT};
    house.wings[0] = layout == 1 ? left : right;
    house.wings[1] = left;
    house.wing_count += layout == 2;
    // Under the eaves of a roof that runs from front to back, the stair needs the steeper pitch.
    const bool gable_front = layout != 2 && plumb_choose(building, GABLE_FRONT, 5) < 3;
    house.roof = (plumb_roof){plot, gable_front ? PLUMB_FACING_RIGHT : PLUMB_FACING_FRONT,
                              gable_front || plumb_choose(building, PITCH, 2) ? 1 : 0.75f};
    static const int storeys[] = {2, 2, 3, 3, 3, 4};
    building->storeys = storeys[plumb_choose(building, STOREYS, PLUMB_COUNT(storeys))];
    return house;
}

static plumb_room_use use_of(int storey, int wing_index, bool front)
{
    static const plumb_room_use uses[2][2][2] = {
        {{PLUMB_USE_KITCHEN, PLUMB_USE_PARLOUR}, {PLUMB_USE_BEDROOM, PLUMB_USE_STUDY}},
        {{PLUMB_USE_BATHROOM, PLUMB_USE_BEDROOM}, {PLUMB_USE_BEDROOM, PLUMB_USE_BEDROOM}}};
    return storey > 1 && !front ? PLUMB_USE_STUDY : uses[storey > 0][wing_index][front];
}

// A parlour always has the building's own look. Only a house of parlours varies the other rooms.
static const plumb_paintwork *paint_for(const plumb_building *building, plumb_room_use use)
{
    const plumb_paintwork *const papers[] = {PLUMB_PAINT(ROSE_PAPER), PLUMB_PAINT(BLUE_PAPER)};
    if (building->look != PLUMB_LOOK_PARLOUR || use == PLUMB_USE_PARLOUR) {
        return NULL;
    }
    if (use == PLUMB_USE_KITCHEN || use == PLUMB_USE_BATHROOM) {
        return use == PLUMB_USE_KITCHEN ? PLUMB_PAINT(KITCHEN) : PLUMB_PAINT(TILE);
    }
    return papers[plumb_choose(building, PAPER + (uint32_t)building->rooms.count, 2)];
}

static void build_wing_room(const dwelling *house, const plumb_level *level, int index, bool front)
{
    const wing *part = &house->wings[index];
    const plumb_facing outwards = front ? PLUMB_FACING_FRONT : PLUMB_FACING_BACK;
    plumb_plot plot = part->plot;
    *(front ? &plot.z0 : &plot.z1) = -0.25f;
    const plumb_room_use use = use_of(level->storey, index, front);
    const int room =
        plumb_build_room(level, &(plumb_room_design){.use = use,
                                                     .plot = plot,
                                                     .style = PLUMB_LINING_PANELLED,
                                                     .paint = paint_for(house->building, use)});
    plumb_build_sconce(level, plumb_inner_side(plot, (outwards + 2) % PLUMB_FACING_COUNT), room);
    // On the flight's side, only the landings can take a door.
    plumb_add_inner_door(level, plumb_outer_side(plot, (part->outer_side + 2) % PLUMB_FACING_COUNT),
                         front ? plot.z1 - 1 : plot.z0 + 0.6875f);
    plumb_style style = house->style;
    if (use == PLUMB_USE_BATHROOM) {
        style.window.glass = &plumb_glass_block_finish;
        style.window.columns = style.window.rows = 1;
    }
    plumb_add_window_row(level, &style, plumb_outer_side(plot, outwards), 2);
    if (use != PLUMB_USE_BATHROOM &&
        plumb_choose(house->building, SIDE_WINDOW + (uint32_t)(2 * index + front), 3) > 0) {
        plumb_add_window_row(level, &style, plumb_outer_side(plot, part->outer_side), 4);
    }
}

static void add_porch(const plumb_level *level, plumb_stretch door)
{
    door.from -= 0.375f;
    door.to += 0.375f;
    plumb_piece hood =
        plumb_piece_along(level, &plumb_cover_piece, door, 2.375f, (plumb_vec2){0.4375f, 0.875f});
    hood.position.z += 0.125f;
    plumb_level_add(level, hood, NULL);
}

static void build_storey(dwelling *house, int storey)
{
    const plumb_level level = plumb_level_of(house->building, storey);
    plumb_add_facades(&level, house->roof.plot, house->style.walls);
    plumb_build_bay(&level, &house->bay);
    for (int i = 0; i < 2 * house->wing_count; i++) {
        build_wing_room(house, &level, i / 2, i % 2 == 0);
    }
    const plumb_stretch front = plumb_outer_side(house->bay.plot, PLUMB_FACING_FRONT);
    plumb_add_window_row(&level, &house->style,
                         plumb_outer_side(house->bay.plot, PLUMB_FACING_BACK), 2);
    if (storey > 0) {
        plumb_add_window_row(&level, &house->style, front, 2);
        plumb_add_band(&level, house->roof.plot, -0.125f, 0.125f, 0.046875f);
        return;
    }
    const plumb_stretch door = plumb_stretch_part(front, 0.5f * (front.from + front.to), 1);
    plumb_add_street_door(&level, &house->style, door, 2.25f);
    plumb_add_band(&level, house->roof.plot, PLUMB_FOOTING, -PLUMB_FOOTING, 0.0625f);
    if (!house->style.lintels && plumb_choose(house->building, PORCH, 3) > 0) {
        add_porch(&level, door);
    }
}

static void add_chimney(const dwelling *house, const plumb_level *level, float ridge, float side)
{
    const plumb_stretch eave = plumb_outer_side(house->roof.plot, house->roof.eave);
    const float yaw = 90 * (float)house->roof.eave;
    const plumb_vec3 foot =
        plumb_turn((plumb_vec3){side * (eave.to - 0.75f), ridge - 0.4375f, 0}, yaw);
    const plumb_paintwork *brick =
        house->style.lintels ? house->style.walls : PLUMB_PAINT(RED_BRICK);
    plumb_add_block(level, &plumb_roof_trim_piece, foot, (plumb_form){{0.75f, 1.375f, 0.75f}, 0},
                    brick);
    plumb_add_block(level, &plumb_roof_trim_piece, (plumb_vec3){foot.x, foot.y + 1.375f, foot.z},
                    (plumb_form){{0.875f, 0.125f, 0.875f}, 0}, NULL);
    for (int pot = -1; pot <= 1 && house->building->state != PLUMB_DEAD; pot += 2) {
        plumb_add_block(level, &plumb_stack_piece,
                        (plumb_vec3){foot.x + 0.1875f * (float)pot, foot.y + 1.5f, foot.z},
                        (plumb_form){{0.25f, 0.4375f, 0.25f}, 1}, PLUMB_PAINT(PINK));
    }
}

// The gables' windows, and a sconce on the gable that is farther from the stair.
static void fit_attic(const dwelling *house, const plumb_level *level, int room)
{
    const plumb_roof *roof = &house->roof;
    const plumb_facing lit =
        roof->eave == PLUMB_FACING_FRONT ? house->wings[0].outer_side : PLUMB_FACING_FRONT;
    plumb_style style = house->style;
    style.window.sill = 1.125f;
    for (int turn = 0; turn < PLUMB_FACING_COUNT; turn += 2) {
        const plumb_facing end = (lit + turn) % PLUMB_FACING_COUNT;
        plumb_line_gable(level, plumb_inner_side(roof->plot, end), roof->pitch, room,
                         PLUMB_PAINT(ATTIC));
        plumb_add_styled_window(level, &style, plumb_outer_side(roof->plot, end), 0);
    }
    plumb_build_sconce(level, plumb_stretch_part(plumb_inner_side(roof->plot, lit), 1.125f, 0),
                       room);
}

static void build_attic(dwelling *house)
{
    plumb_building *building = house->building;
    plumb_level level = plumb_level_of(building, building->storeys - 1);
    level.height = PLUMB_KNEE_HEIGHT;
    plumb_add_facades(&level, house->roof.plot, house->style.walls);
    plumb_add_band(&level, house->roof.plot, -0.125f, 0.125f, 0.046875f);
    const int room =
        plumb_build_room(&level, &(plumb_room_design){.use = PLUMB_USE_ATTIC,
                                                      .plot = house->roof.plot,
                                                      .paint = PLUMB_PAINT(ATTIC),
                                                      .floor_well = plumb_well_of(&house->bay),
                                                      .no_ceiling = true});
    if (building->out_of_memory) {
        return;
    }
    building->rooms.items[room].high.y = level.base + ATTIC_HEIGHT;
    plumb_top_the_flight(&level, &house->bay, room);
    const float ridge =
        plumb_add_roof(&level, &house->roof, house->style.walls, PLUMB_PAINT(ATTIC));
    fit_attic(house, &level, room);
    const float side = plumb_choose(building, CHIMNEY, 2) ? 1 : -1;
    for (int i = 0; i < house->wing_count; i++) {
        add_chimney(house, &level, ridge, i ? -side : side);
    }
    plumb_set_size(building, house->roof.plot, ridge + 1.5f);
}

void plumb_design_dwelling(plumb_building *building)
{
    dwelling house = lay_out(building);
    for (int storey = 0; storey + 1 < building->storeys; storey++) {
        build_storey(&house, storey);
    }
    build_attic(&house);
    plumb_add_litter(building, house.roof.plot, house.style.walls);
}
