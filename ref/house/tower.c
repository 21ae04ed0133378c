// A tower: a stair's bay and one room to a storey, under a spire or behind battlements.
#include "house/parts.h"

enum choice {
    WALLS = 1,
    SIDE,
    STOREYS,
    STAIR_SIDE,
    CROWN,
    SPIRE_HEIGHT,
};

static plumb_room_use use_of(const plumb_level *level)
{
    static const plumb_room_use uses[] = {PLUMB_USE_STORE,   PLUMB_USE_KITCHEN, PLUMB_USE_PARLOUR,
                                          PLUMB_USE_BEDROOM, PLUMB_USE_STUDY,   PLUMB_USE_BEDROOM};
    return level->storey + 1 == level->building->storeys ? PLUMB_USE_STUDY : uses[level->storey];
}

// One at each corner.
static void add_buttresses(const plumb_level *level, plumb_plot plot)
{
    for (int i = 0; i < 4; i++) {
        const plumb_vec3 corner = {plot.x1 + 0.125f, level->base, plot.z1 + 0.125f};
        plumb_vec3 foot = plumb_turn(corner, 90 * (float)i);
        foot.y = level->base + PLUMB_FOOTING;
        plumb_add_block(level, &plumb_trim_piece, foot,
                        (plumb_form){{0.34375f, level->height, 0.34375f}, 0}, NULL);
    }
}

static void build_storey(const plumb_level *level, plumb_plot plot, plumb_bay *bay,
                         const plumb_style *style)
{
    plumb_plot living = plot;
    const bool stair_on_left = bay->flight_side == PLUMB_FACING_LEFT;
    *(stair_on_left ? &living.x0 : &living.x1) = stair_on_left ? bay->plot.x1 : bay->plot.x0;
    plumb_add_facades(level, plot, style->walls);
    add_buttresses(level, plot);
    plumb_build_bay(level, bay);
    const int room = plumb_build_room(
        level,
        &(plumb_room_design){.use = use_of(level), .plot = living, .style = PLUMB_LINING_PANELLED});
    plumb_build_sconce(level, plumb_inner_side(living, bay->flight_side), room);
    plumb_add_inner_door(level, plumb_outer_side(living, bay->flight_side), plot.z1 - 1);
    // One window to a face reads as a tower. The top storey is a lookout, with three.
    const bool top = level->storey + 1 == level->building->storeys;
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT; side++) {
        const plumb_stretch wall = plumb_outer_side(plot, side);
        const bool beside_flight = side == bay->flight_side;
        const bool has_door = level->storey == 0 && side == PLUMB_FACING_FRONT;
        for (int i = top ? -1 : 0; i <= (top ? 1 : 0) && !has_door; i++) {
            const float middle =
                beside_flight && !top ? plot.z1 - 1.125f : (float)i * (plot.x1 - 1.125f);
            plumb_add_styled_window(level, style, wall, middle);
        }
    }
    if (level->storey == 0) {
        const plumb_stretch front = plumb_outer_side(plot, PLUMB_FACING_FRONT);
        const float door = 0.5f * (bay->plot.x0 + bay->plot.x1);
        plumb_add_street_door(level, style, plumb_stretch_part(front, door, 1.125f), 2.375f);
        plumb_add_styled_window(level, style, front, -door);
        plumb_add_band(level, plot, PLUMB_FOOTING, -PLUMB_FOOTING, 0.1875f);
    } else if (level->storey == 1 || top) {
        plumb_add_band(level, plot, -0.1875f, 0.1875f, 0.15625f);
    }
}

// A ruin has lost some merlons.
static void add_battlements(const plumb_level *level, float half, float y,
                            const plumb_paintwork *walls)
{
    const float lost = plumb_damage_of(level->building).covers;
    for (int i = 0; i < 4 * 4; i++) {
        const int place = i / 4;
        const float along = (half - 0.4375f) * (0.5f * (float)place - 1);
        const plumb_vec3 foot =
            plumb_turn((plumb_vec3){along, y, half - 0.4375f}, 90 * (float)(i % 4));
        if (plumb_luck_at(level->building, foot) >= lost) {
            plumb_add_block(level, &plumb_roof_trim_piece, foot,
                            (plumb_form){{0.875f, 0.875f, 0.875f}, 0}, walls);
        }
    }
}

// Gives the tower's height. A dead one's spire has fallen.
static float crown(const plumb_level *level, plumb_plot plot, const plumb_paintwork *walls)
{
    const plumb_building *building = level->building;
    const float top = level->base + level->height, width = 2 * (plot.x1 + PLUMB_EAVES);
    const bool battlements = plumb_choose(building, CROWN, 3) == 0;
    plumb_add_band(level, plot, level->height - 0.25f, 0.25f, 0.15625f);
    plumb_add_block(level, &plumb_roof_trim_piece, (plumb_vec3){0, top, 0},
                    (plumb_form){{width - 0.125f, 0.25f, width - 0.125f}, 0}, NULL);
    if (battlements || building->state == PLUMB_DEAD) {
        add_battlements(level, 0.5f * width - 0.125f, top + 0.25f, walls);
        return top + 1.125f;
    }
    const float height = plumb_choose_length(building, SPIRE_HEIGHT, 5, 9);
    plumb_add_block(level, &plumb_spire_piece, (plumb_vec3){0, top + 0.25f, 0},
                    (plumb_form){{width, height, width}, 0}, NULL);
    return top + 0.25f + height;
}

void plumb_design_tower(plumb_building *building)
{
    const plumb_paintwork *const walls[] = {PLUMB_PAINT(ASHLAR), PLUMB_PAINT(ASHLAR),
                                            PLUMB_PAINT(RED_BRICK), PLUMB_PAINT(YELLOW_BRICK)};
    const plumb_style style = {
        .walls = walls[plumb_choose(building, WALLS, PLUMB_COUNT(walls))],
        .wood = PLUMB_PAINT(DARK_WOOD),
        .window = {.sill = 0.875f, .height = 1.5f, .columns = 2, .rows = 4},
        .window_width = 0.75f,
        .lintels = true,
    };
    const float half = 0.5f * plumb_choose_length(building, SIDE, 6.5f, 7);
    const plumb_plot plot = {-half, -half, half, half};
    plumb_bay bay = plumb_end_bay(plot, plumb_choose(building, STAIR_SIDE, 2) ? PLUMB_FACING_LEFT
                                                                              : PLUMB_FACING_RIGHT);
    building->storeys = 4 + plumb_choose(building, STOREYS, 3);
    plumb_level level = {0};
    for (int storey = 0; storey < building->storeys; storey++) {
        level = plumb_level_of(building, storey);
        build_storey(&level, plot, &bay, &style);
    }
    plumb_set_size(building, plot, crown(&level, plot, style.walls));
    plumb_add_litter(building, plot, style.walls);
}
