#include "furniture/walker.h"

#include "furniture/space.h"

struct plumb_walk {
    plumb_grid reached;
};

static bool is_open(const plumb_building *building, int room, int storey, const bool *closed)
{
    return room >= 0 && building->rooms.items[room].storey == storey && !(closed && closed[room]);
}

static plumb_space space_of_room(const plumb_room *room)
{
    return plumb_space_between(room->low, room->high);
}

// The box round a storey's rooms, which is empty if it has none.
static plumb_space storey_bounds(const plumb_building *building, int storey)
{
    plumb_space all = {0};
    for (size_t i = 0; i < building->rooms.count; i++) {
        if (building->rooms.items[i].storey == storey) {
            const plumb_space room = space_of_room(&building->rooms.items[i]);
            all = all.x0 == all.x1 ? room : plumb_space_around(all, room);
        }
    }
    return all;
}

static void lay_floors(plumb_grid *open, const plumb_building *building, int storey,
                       const bool *closed)
{
    for (int i = 0; i < (int)building->rooms.count; i++) {
        if (is_open(building, i, storey, closed)) {
            plumb_grid_set(open, plumb_places_within(space_of_room(&building->rooms.items[i])),
                           true);
        }
    }
    for (size_t i = 0; i < building->openings.count; i++) {
        const plumb_opening *opening = &building->openings.items[i];
        if ((opening->kind == PLUMB_DOORWAY || opening->kind == PLUMB_MISSING_WALL) &&
            is_open(building, opening->rooms[0], storey, closed) &&
            is_open(building, opening->rooms[1], storey, closed)) {
            const plumb_space hole = plumb_space_between(opening->low, opening->high);
            plumb_grid_set(
                open, plumb_places_within(plumb_space_grow_out(hole, PLUMB_WALKER_CM, 0)), true);
        }
    }
}

static bool stands_in_a_room(const plumb_building *building, int storey, const plumb_space *box)
{
    bool found = false;
    for (size_t i = 0; i < building->rooms.count && !found; i++) {
        if (building->rooms.items[i].storey == storey) {
            const plumb_space room = space_of_room(&building->rooms.items[i]);
            found = plumb_space_holds(&room, box);
        }
    }
    return found;
}

static void bar_obstacles(plumb_grid *open, const plumb_building *building, int storey,
                          const plumb_space *bounds)
{
    for (size_t i = 0; i < building->pieces.count; i++) {
        const plumb_piece *piece = &building->pieces.items[i];
        const plumb_piece_class piece_class = piece->kind->piece_class;
        if (piece->storey != storey ||
            (piece_class >= PLUMB_PIECE_FURNITURE && piece->room == PLUMB_OUTDOORS)) {
            continue;
        }
        const plumb_space box = plumb_space_of_piece(piece);
        if (plumb_bars_walker(piece_class, &box, bounds) &&
            (piece_class != PLUMB_PIECE_WALL || stands_in_a_room(building, storey, &box))) {
            plumb_grid_set(open, plumb_places_meeting(box), false);
        }
    }
    for (size_t i = 0; i < building->openings.count; i++) {
        const plumb_opening *opening = &building->openings.items[i];
        if (plumb_well_storey(building, opening) == storey) {
            plumb_grid_set(open,
                           plumb_places_meeting(plumb_space_between(opening->low, opening->high)),
                           false);
        }
    }
}

static plumb_places places_touching(plumb_vec3 low, plumb_vec3 high)
{
    return plumb_places_meeting(
        plumb_space_grow(plumb_space_between(low, high), PLUMB_CELL_CM, PLUMB_CELL_CM));
}

plumb_walk *plumb_walk_storey(plumb_arena *arena, const plumb_building *building, int storey,
                              plumb_vec3 low, plumb_vec3 high, const bool *closed)
{
    const plumb_space bounds = storey_bounds(building, storey);
    plumb_grid open = plumb_grid_create(arena, plumb_places_within(bounds));
    const plumb_grid reached = plumb_grid_create(arena, open.bounds);
    plumb_walk *walk = PLUMB_NEW(arena, plumb_walk, 1);
    if (!open.bits || !reached.bits || !walk) {
        return NULL;
    }
    lay_floors(&open, building, storey, closed);
    bar_obstacles(&open, building, storey, &bounds);
    walk->reached = reached;
    plumb_grid_set(&walk->reached, places_touching(low, high), true);
    plumb_grid_flood(&walk->reached, &open);
    return walk;
}

bool plumb_walk_enters(const plumb_walk *walk, const plumb_room *room)
{
    return plumb_grid_any(&walk->reached, plumb_places_within(space_of_room(room)));
}

bool plumb_walk_touches(const plumb_walk *walk, plumb_vec3 low, plumb_vec3 high)
{
    return plumb_grid_any(&walk->reached, places_touching(low, high));
}

// From the storey's first outer door or stairwell. With neither, it gets nowhere.
static plumb_walk *walk_from_entrance(plumb_arena *arena, const plumb_building *building,
                                      int storey)
{
    const plumb_opening *start = NULL;
    for (size_t i = 0; i < building->openings.count && !start; i++) {
        const plumb_opening *opening = &building->openings.items[i];
        const bool from_outdoors = opening->kind == PLUMB_DOORWAY &&
                                   opening->rooms[1] == PLUMB_OUTDOORS &&
                                   is_open(building, opening->rooms[0], storey, NULL);
        start = from_outdoors || plumb_well_storey(building, opening) == storey ? opening : NULL;
    }
    const plumb_vec3 nowhere = {1e5f, 0, 1e5f};
    return plumb_walk_storey(arena, building, storey, start ? start->low : nowhere,
                             start ? start->high : nowhere, NULL);
}

plumb_status plumb_find_unreached(const plumb_building *building, size_t *out, plumb_error *err)
{
    plumb_arena arena = {0};
    *out = building->pieces.count;
    bool walked = true;
    for (int storey = 0; storey < building->storeys && walked; storey++) {
        plumb_arena_reset(&arena);
        const plumb_walk *walk = walk_from_entrance(&arena, building, storey);
        walked = walk != NULL;
        for (size_t i = 0; i < *out && walked; i++) {
            const plumb_piece *piece = &building->pieces.items[i];
            const plumb_reach reach =
                is_open(building, piece->room, storey, NULL) ? plumb_piece_reach(piece) : 0;
            if (reach == PLUMB_REACH_NONE) {
                continue;
            }
            const plumb_places places = plumb_places_in_both(
                plumb_places_to_use(plumb_space_of_piece(piece), plumb_quarters_of(piece), reach),
                plumb_places_within(space_of_room(&building->rooms.items[piece->room])));
            *out = plumb_grid_any(&walk->reached, places) ? *out : i;
        }
    }
    plumb_arena_free(&arena);
    return walked ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}
