#include "house/parts.h"

#include "house/house.h"

#include <math.h>

#define FLIGHT_WIDTH 1.125f
#define FLIGHT_RUN 3.75f
#define LANDING 1.25f

void plumb_design_house(plumb_building *building)
{
    building->storey_height = PLUMB_STOREY_HEIGHT;
    if (building->kind == PLUMB_TOWER) {
        plumb_design_tower(building);
    } else if (building->kind == PLUMB_WORKS) {
        plumb_design_works(building);
    } else {
        plumb_design_dwelling(building);
    }
}

void plumb_set_size(plumb_building *building, plumb_plot plot, float height)
{
    building->size = (plumb_vec3){plot.x1 - plot.x0 + 2 * PLUMB_EAVES, height,
                                  plot.z1 - plot.z0 + 2 * PLUMB_EAVES};
}

// ---- Damage

float plumb_luck_at(const plumb_building *building, plumb_vec3 place)
{
    const uint32_t row = plumb_hash(building->seed, (uint32_t)(int32_t)(place.x * 8));
    return plumb_random(plumb_hash(row, (uint32_t)(int32_t)(place.y * 8)),
                        (uint32_t)(int32_t)(place.z * 8));
}

plumb_damage plumb_damage_of(const plumb_building *building)
{
    if (building->state == PLUMB_DEAD) {
        return (plumb_damage){0.8f, 0.6f, 0.45f};
    }
    if (building->state != PLUMB_DECAYED) {
        return (plumb_damage){0};
    }
    // A dwelling's roof is kept up for as long as it has lamps.
    return building->kind == PLUMB_WORKS ? (plumb_damage){0.27f, 0.25f, 0.32f}
                                         : (plumb_damage){0.08f, 0.25f, 0};
}

static bool is_before_a_door(const plumb_building *building, plumb_vec3 place)
{
    for (size_t i = 0; i < building->openings.count; i++) {
        const plumb_opening *door = &building->openings.items[i];
        if (door->kind == PLUMB_DOORWAY && door->rooms[1] == PLUMB_OUTDOORS &&
            place.z > door->high.z && place.x > door->low.x - 1.25f &&
            place.x < door->high.x + 1.25f) {
            return true;
        }
    }
    return false;
}

// A heap, a bush or nothing.
static void litter(const plumb_level *level, plumb_vec3 place, const plumb_paintwork *paint)
{
    const float luck = plumb_luck_at(level->building, place);
    const float damage = plumb_damage_of(level->building).covers;
    if (luck >= 2 * damage || is_before_a_door(level->building, place)) {
        return;
    }
    const int shape = (int)(luck * 1000) % 2;
    plumb_piece piece = {.kind = &plumb_rubble_piece,
                         .form = {{1.75f, 0.625f, 1.75f}, shape},
                         .position = place,
                         .yaw = 500 * luck,
                         .room = PLUMB_OUTDOORS};
    if (luck >= damage) {
        // A small tree, buried up to its crown.
        piece.kind = &plumb_tree_piece;
        piece.form.size.y = shape ? 3 : 1.75f;
        piece.position.y -= 0.375f * piece.form.size.y;
    }
    plumb_level_add(level, piece, luck < damage ? paint : NULL);
}

void plumb_add_litter(plumb_building *building, plumb_plot plot, const plumb_paintwork *paint)
{
    const plumb_level level = plumb_level_of(building, 0);
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT; side++) {
        const plumb_stretch wall = plumb_outer_side(plot, side);
        for (int i = 0; i < (int)((wall.to - wall.from) / 1.5f); i++) {
            const plumb_stretch part = plumb_stretch_part(wall, wall.from + 1 + 1.5f * (float)i, 0);
            litter(&level, plumb_stretch_point(part, PLUMB_FOOTING, i % 2 ? 1 : 1.25f), paint);
        }
    }
}

// ---- Doors, windows and trim

void plumb_add_block(const plumb_level *level, const plumb_piece_kind *kind, plumb_vec3 foot,
                     plumb_form form, const plumb_paintwork *paint)
{
    plumb_level_add(
        level, (plumb_piece){.kind = kind, .form = form, .position = foot, .room = PLUMB_OUTDOORS},
        paint);
}

// A piece that lies against the facade.
static void add_outside(const plumb_level *level, const plumb_piece_kind *kind,
                        plumb_stretch stretch, float lift, plumb_vec2 height_and_depth,
                        const plumb_paintwork *paint)
{
    stretch.line += stretch.facing <= PLUMB_FACING_RIGHT ? PLUMB_FACADE_DEPTH : -PLUMB_FACADE_DEPTH;
    plumb_level_add(level, plumb_piece_along(level, kind, stretch, lift, height_and_depth), paint);
}

void plumb_add_band(const plumb_level *level, plumb_plot plot, float lift, float height, float out)
{
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT; side++) {
        plumb_stretch stretch = plumb_outer_side(plot, side);
        const float past = side % 2 ? 0 : PLUMB_FACADE_DEPTH + out;
        stretch.from -= past;
        stretch.to += past;
        const plumb_vec2 section = {height, PLUMB_FACADE_DEPTH + out};
        plumb_level_add(level, plumb_piece_along(level, &plumb_trim_piece, stretch, lift, section),
                        NULL);
    }
}

static void add_lintel(const plumb_level *level, plumb_stretch hole, float head)
{
    hole.from -= 0.1875f;
    hole.to += 0.1875f;
    add_outside(level, &plumb_trim_piece, hole, head + 0.09375f, (plumb_vec2){0.1875f, 0.03125f},
                NULL);
}

void plumb_add_styled_window(const plumb_level *level, const plumb_style *style, plumb_stretch wall,
                             float middle)
{
    const plumb_building *building = level->building;
    const plumb_damage damage = plumb_damage_of(building);
    plumb_window_design window = style->window;
    window.hole = plumb_stretch_part(wall, middle, style->window_width);
    const float luck = plumb_luck_at(building, plumb_stretch_point(window.hole, level->base, 0));
    window.broken = luck < damage.panes;
    window.cracked = luck < 3 * damage.panes;
    plumb_build_window(level, &window);
    if (style->lintels) {
        add_lintel(level, window.hole, window.sill + window.height);
    }
    for (int side = -1; side <= 1 && style->shutters; side += 2) {
        const float at = middle + (float)side * (0.5f * style->window_width + 0.3125f);
        const plumb_stretch shutter = plumb_stretch_part(wall, at, 0.4375f);
        if (plumb_luck_at(building, plumb_stretch_point(shutter, level->base, 0)) >=
            damage.shutters) {
            add_outside(level, &plumb_door_piece, shutter, window.sill,
                        (plumb_vec2){window.height, 0.046875f}, style->wood);
        }
    }
}

void plumb_add_window_row(const plumb_level *level, const plumb_style *style, plumb_stretch wall,
                          float spacing)
{
    const float length = wall.to - wall.from,
                count = plumb_greater_float(floorf(length / spacing), 1);
    for (int i = 0; i < (int)count; i++) {
        const float middle = wall.from + length * ((float)i + 0.5f) / count;
        plumb_add_styled_window(level, style, wall, floorf(16 * middle + 0.5f) / 16);
    }
}

void plumb_add_street_door(const plumb_level *level, const plumb_style *style, plumb_stretch hole,
                           float height)
{
    const bool gone = level->building->state == PLUMB_DEAD;
    plumb_build_door(level,
                     &(plumb_door_design){hole, height, true,
                                          gone ? PLUMB_DOOR_NONE : PLUMB_DOOR_SHUT, style->wood});
    if (style->lintels) {
        add_lintel(level, hole, height);
    }
    hole.from -= 0.25f;
    hole.to += 0.25f;
    add_outside(level, &plumb_paving_piece, hole, PLUMB_FOOTING, (plumb_vec2){0.21875f, 0.625f},
                PLUMB_PAINT(STONE));
}

void plumb_add_inner_door(const plumb_level *level, plumb_stretch wall, float middle)
{
    const bool gone = level->building->state == PLUMB_DEAD;
    plumb_build_door(level, &(plumb_door_design){.hole = plumb_stretch_part(wall, middle, 0.875f),
                                                 .leaf = gone ? PLUMB_DOOR_NONE : PLUMB_DOOR_OPEN});
}

// ---- Stairs

static plumb_plot strip_of(plumb_plot plot, plumb_facing side, float width)
{
    if (side == PLUMB_FACING_LEFT) {
        plot.x1 = plot.x0 + width;
    } else {
        plot.x0 = plot.x1 - width;
    }
    return plot;
}

plumb_bay plumb_end_bay(plumb_plot plot, plumb_facing side)
{
    return (plumb_bay){.plot = strip_of(plot, side, PLUMB_BAY_WIDTH), .flight_side = side};
}

plumb_plot plumb_well_of(const plumb_bay *bay)
{
    plumb_plot well = strip_of(bay->plot, bay->flight_side, FLIGHT_WIDTH);
    well.z0 += LANDING;
    well.z1 = well.z0 + FLIGHT_RUN;
    return well;
}

void plumb_top_the_flight(const plumb_level *level, plumb_bay *bay, int room)
{
    const plumb_plot well = plumb_well_of(bay);
    const plumb_room *landing = &level->building->rooms.items[room];
    plumb_add_stairway(level, well, bay->last_room, room);
    if (well.x0 > landing->low.x) {
        plumb_add_railing(level, plumb_outer_side(well, PLUMB_FACING_LEFT), room);
    }
    if (well.x1 < landing->high.x) {
        plumb_add_railing(level, plumb_outer_side(well, PLUMB_FACING_RIGHT), room);
    }
    if (level->storey + 1 == level->building->storeys) {
        plumb_stretch end = plumb_outer_side(well, PLUMB_FACING_FRONT);
        end.from = plumb_greater_float(end.from, landing->low.x);
        end.to = plumb_lesser_float(end.to, landing->high.x);
        plumb_add_railing(level, end, room);
    }
}

void plumb_build_bay(const plumb_level *level, plumb_bay *bay)
{
    const bool last = level->storey + 1 == level->building->storeys;
    const plumb_plot well = plumb_well_of(bay), none = {0};
    const int room = plumb_build_room(level, &(plumb_room_design){
                                                 .use = PLUMB_USE_STAIR,
                                                 .plot = bay->plot,
                                                 .style = PLUMB_LINING_SKIRTED,
                                                 .floor_well = level->storey > 0 ? well : none,
                                                 .ceiling_well = last ? none : well,
                                             });
    if (level->building->out_of_memory) {
        return;
    }
    if (level->storey > 0) {
        plumb_top_the_flight(level, bay, room);
    }
    if (!last) {
        const int rail = bay->flight_side == PLUMB_FACING_LEFT ? PLUMB_RAIL_RIGHT : PLUMB_RAIL_LEFT;
        plumb_build_flight(level, well, PLUMB_FACING_FRONT, rail, room);
    }
    bay->last_room = room;
}
