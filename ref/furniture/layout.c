#include "furniture/layout.h"

enum {
    CASING_CM = 10,       // beside a door or window
    WINDOW_CLEAR_CM = 50, // in front of a window
    SILL_CM = 6,
    SCONCE_CLEAR_CM = 20,
    MISSING_WALL_CLEAR_CM = 20,
    LANDING_CM = 90,
};

void plumb_layout_append(plumb_room_layout *layout, const plumb_placed *item)
{
    plumb_placed *added = PLUMB_APPEND(layout->arena, &layout->items);
    layout->out_of_memory |= !added;
    if (added) {
        *added = *item;
    }
}

static void keep_clear(plumb_room_layout *layout, plumb_space space, bool spares_rugs)
{
    if (plumb_spaces_meet(&space, &layout->room)) {
        plumb_layout_append(layout, &(plumb_placed){.claim = space, .spares_rugs = spares_rugs});
    }
}

static bool is_empty(plumb_places places)
{
    return places.x0 == places.x1;
}

plumb_space plumb_layout_space_at(const plumb_room_layout *layout, plumb_places places)
{
    const int cell = PLUMB_CELL_CM, rest = PLUMB_WALKER_CM - cell;
    return (plumb_space){places.x0 * cell, places.x1 * cell + rest,
                         layout->room.y0,  layout->room.y0 + PLUMB_WALKER_HEIGHT_CM,
                         places.z0 * cell, places.z1 * cell + rest};
}

static void add_fixture(plumb_room_layout *layout, const plumb_fixture *fixture)
{
    if (!plumb_spaces_meet(&fixture->box, &layout->room) ||
        (fixture->piece_class == PLUMB_PIECE_WALL &&
         !plumb_space_holds(&layout->room, &fixture->box))) {
        return;
    }
    const int clear = fixture->piece_class == PLUMB_PIECE_SCONCE ? SCONCE_CLEAR_CM : 1;
    keep_clear(layout, plumb_space_grow(fixture->box, clear, clear),
               fixture->piece_class == PLUMB_PIECE_FITTING);
    if (plumb_bars_walker(fixture->piece_class, &fixture->box, &layout->room)) {
        plumb_grid_set(&layout->open, plumb_places_meeting(fixture->box), false);
    }
}

static bool add_entrance(plumb_room_layout *layout, plumb_places places, plumb_entrance entrance)
{
    if (!plumb_grid_nearest(&layout->open, places, &entrance.place)) {
        return false;
    }
    entrance.beyond = entrance.place;
    plumb_entrance *added = PLUMB_APPEND(layout->arena, &layout->entrances);
    layout->out_of_memory |= !added;
    if (added) {
        *added = entrance;
    }
    return added;
}

static void add_passage(plumb_room_layout *layout, plumb_space hole, bool has_door)
{
    const bool along_z = hole.x1 - hole.x0 < hole.z1 - hole.z0;
    const int width = along_z ? hole.z1 - hole.z0 : hole.x1 - hole.x0;
    const plumb_space swing = plumb_space_grow_out(hole, width + 1, CASING_CM);
    keep_clear(layout, has_door ? swing : plumb_space_grow_out(hole, MISSING_WALL_CLEAR_CM, 0),
               true);
    const plumb_space inside = plumb_space_grow_out(hole, PLUMB_WALKER_CM + PLUMB_CELL_CM - 1, 0);
    if (!add_entrance(layout, plumb_places_within(inside),
                      (plumb_entrance){.hole = hole, .has_door = has_door})) {
        return;
    }
    // Its path goes on until it meets the next room's.
    plumb_entrance *added = &layout->entrances.items[layout->entrances.count - 1];
    const plumb_space stand = plumb_layout_space_at(layout, added->place);
    const int before = along_z ? stand.x0 - hole.x0 : stand.z0 - hole.z0;
    const int after = along_z ? hole.x1 - stand.x1 : hole.z1 - stand.z1;
    const int shift = before >= 0 ? -(before / PLUMB_CELL_CM) : after / PLUMB_CELL_CM;
    const int x = along_z ? shift : 0, z = along_z ? 0 : shift;
    const plumb_places p = added->place;
    added->beyond = (plumb_places){p.x0 + x, p.x1 + x, p.z0 + z, p.z1 + z};
}

// A flight's foot is at its front and its head at its back. Other stairs are met on any side.
static void add_stairway(plumb_room_layout *layout, plumb_space well, bool going_down,
                         int lower_storey, const plumb_fixture *fixtures, size_t count)
{
    well.y0 = layout->room.y0;
    well.y1 = layout->room.y1;
    const int x = (well.x0 + well.x1) / 2, z = (well.z0 + well.z1) / 2;
    const plumb_space middle = {x, x, 0, 0, z, z};
    bool found = false;
    for (size_t i = 0; i < count && !found; i++) {
        const plumb_fixture *flight = &fixtures[i];
        if (flight->piece_class == PLUMB_PIECE_STAIR && flight->storey == lower_storey &&
            plumb_space_holds(&flight->box, &middle)) {
            const int quarters = flight->quarters + (going_down ? 2 : 0);
            plumb_space landing = plumb_space_turn(well, -quarters);
            landing.z0 = landing.z1;
            landing.z1 += LANDING_CM;
            landing = plumb_space_turn(landing, quarters);
            keep_clear(layout, landing, true);
            found = add_entrance(layout, plumb_places_within(landing), (plumb_entrance){0});
        }
    }
    if (!found) {
        keep_clear(layout, plumb_space_grow(well, LANDING_CM, LANDING_CM), true);
        add_entrance(layout,
                     plumb_places_meeting(plumb_space_grow(well, PLUMB_CELL_CM, PLUMB_CELL_CM)),
                     (plumb_entrance){0});
    }
}

static void add_openings(plumb_room_layout *layout, const plumb_building *building, int room,
                         const plumb_fixture *fixtures, size_t fixture_count)
{
    for (size_t i = 0; i < building->openings.count; i++) {
        const plumb_opening *opening = &building->openings.items[i];
        if (opening->rooms[0] != room && opening->rooms[1] != room) {
            continue;
        }
        plumb_space hole = plumb_space_between(opening->low, opening->high);
        if (opening->kind == PLUMB_WINDOW) {
            hole.y0 -= SILL_CM;
            hole.y1 += CASING_CM;
            keep_clear(layout, plumb_space_grow_out(hole, WINDOW_CLEAR_CM, CASING_CM), true);
        } else if (opening->kind == PLUMB_STAIRWAY) {
            const int upper = plumb_well_storey(building, opening);
            const bool going_down = upper == building->rooms.items[room].storey;
            if (going_down) {
                hole.y1 = layout->room.y1;
                keep_clear(layout, hole, false);
                plumb_grid_set(&layout->open, plumb_places_meeting(hole), false);
            }
            const int lower = building->rooms.items[room].storey - going_down;
            add_stairway(layout, hole, going_down, lower, fixtures, fixture_count);
        } else {
            hole.y1 += CASING_CM;
            add_passage(layout, hole, opening->kind == PLUMB_DOORWAY);
        }
    }
}

static void flood_from_start(plumb_room_layout *layout, const plumb_grid *open)
{
    plumb_grid_set(&layout->reached, open->bounds, false);
    plumb_grid_set(&layout->reached, layout->start, true);
    plumb_grid_flood(&layout->reached, open);
}

static void choose_start(plumb_room_layout *layout)
{
    if (layout->entrances.count > 0) {
        layout->start = layout->entrances.items[0].place;
    } else {
        plumb_grid_nearest(&layout->open, layout->open.bounds, &layout->start);
    }
    flood_from_start(layout, &layout->open);
    plumb_grid_copy(&layout->open, &layout->reached);
    size_t kept = 0;
    for (size_t i = 0; i < layout->entrances.count; i++) {
        layout->entrances.items[kept] = layout->entrances.items[i];
        kept += plumb_grid_any(&layout->open, layout->entrances.items[i].place);
    }
    layout->entrances.count = kept;
}

plumb_room_layout plumb_layout_create(plumb_arena *arena, const plumb_building *building, int room,
                                      const plumb_fixture *fixtures, size_t fixture_count)
{
    const plumb_room *inside = &building->rooms.items[room];
    plumb_room_layout layout = {.arena = arena,
                                .room = plumb_space_between(inside->low, inside->high)};
    const plumb_places floor = plumb_places_within(layout.room);
    layout.open = plumb_grid_create(arena, floor);
    layout.trial = plumb_grid_create(arena, floor);
    layout.reached = plumb_grid_create(arena, floor);
    layout.out_of_memory = !layout.open.bits || !layout.trial.bits || !layout.reached.bits;
    if (!layout.out_of_memory) {
        plumb_grid_set(&layout.open, floor, true);
        for (size_t i = 0; i < fixture_count; i++) {
            add_fixture(&layout, &fixtures[i]);
        }
        add_openings(&layout, building, room, fixtures, fixture_count);
        choose_start(&layout);
    }
    return layout;
}

static bool is_in_front(const plumb_placed *item, const plumb_placed *other)
{
    return item->model && other->model && item->arrangement != other->arrangement &&
           plumb_spaces_meet(&item->box, &other->front);
}

static bool clash(const plumb_placed *item, const plumb_placed *other)
{
    if (item->underfoot || other->underfoot) {
        return !item->spares_rugs && !other->spares_rugs &&
               plumb_spaces_meet(&item->claim, &other->claim);
    }
    return plumb_spaces_meet(&item->claim, &other->claim) || is_in_front(item, other) ||
           is_in_front(other, item);
}

bool plumb_layout_has_room(const plumb_room_layout *layout, const plumb_placed *item)
{
    if (!plumb_space_holds(&layout->room, &item->box) || item->box.y1 > layout->room.y1) {
        return false;
    }
    for (size_t i = 0; i < layout->items.count; i++) {
        const plumb_placed *other = &layout->items.items[i];
        if (!other->gone && clash(item, other)) {
            return false;
        }
    }
    return true;
}

static bool reaches_goals(const plumb_grid *reached, const plumb_placed *items, size_t count)
{
    bool all = true;
    for (size_t i = 0; i < count && all; i++) {
        all = is_empty(items[i].goal) || items[i].gone || plumb_grid_any(reached, items[i].goal);
    }
    return all;
}

static bool serves_all(const plumb_room_layout *layout, const plumb_grid *reached,
                       const plumb_placed *items, size_t count)
{
    bool all = reaches_goals(reached, items, count);
    for (size_t i = 0; i < layout->entrances.count && all; i++) {
        all = plumb_grid_any(reached, layout->entrances.items[i].place);
    }
    return all && reaches_goals(reached, layout->items.items, layout->items.count);
}

bool plumb_layout_add(plumb_room_layout *layout, const plumb_placed *items, size_t count)
{
    bool narrowed = false;
    for (size_t i = 0; i < count; i++) {
        const plumb_places barred = plumb_places_meeting(items[i].box);
        if (plumb_bars_walker(items[i].model->kind.piece_class, &items[i].box, &layout->room) &&
            plumb_grid_any(&layout->open, barred)) {
            if (!narrowed) {
                plumb_grid_copy(&layout->trial, &layout->open);
            }
            plumb_grid_set(&layout->trial, barred, false);
            narrowed = true;
        }
    }
    if (narrowed) {
        flood_from_start(layout, &layout->trial);
        if (!serves_all(layout, &layout->reached, items, count)) {
            return false;
        }
        plumb_grid_copy(&layout->open, &layout->reached);
    } else if (!reaches_goals(&layout->open, items, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        plumb_layout_append(layout, &items[i]);
    }
    return !layout->out_of_memory;
}
