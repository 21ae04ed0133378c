// A storey, room by room: lay it out, age it, join it up with paths, and add the pieces.
#include "furniture/catalogue.h"
#include "furniture/plans.h"

#include <limits.h>

enum {
    MOST_ATTEMPTS = 8,
};

enum stream {
    ROOMS = 0xf0,
    STYLE,
    DECAY,
    ATTEMPT, // plus its number
};

typedef struct storey_job {
    plumb_building *building;
    plumb_arena arena, room_arena;
    PLUMB_LIST(plumb_fixture) fixtures;
} storey_job;

static bool is_fixture(const plumb_piece *piece, int storey)
{
    switch (piece->kind->piece_class) {
    case PLUMB_PIECE_STAIR:
        return piece->storey == storey || piece->storey == storey - 1;
    case PLUMB_PIECE_WALL:
    case PLUMB_PIECE_FITTING:
    case PLUMB_PIECE_SCONCE:
        return piece->storey == storey;
    case PLUMB_PIECE_FURNITURE:
    case PLUMB_PIECE_DECORATION:
        // The boxes of bushes and rubble reach through walls.
        return piece->storey == storey && piece->room != PLUMB_OUTDOORS;
    default:
        return false;
    }
}

static void gather_fixtures(storey_job *job, int storey)
{
    plumb_building *building = job->building;
    for (size_t i = 0; i < building->pieces.count; i++) {
        const plumb_piece *piece = &building->pieces.items[i];
        if (is_fixture(piece, storey)) {
            plumb_fixture *added = PLUMB_APPEND(&job->arena, &job->fixtures);
            building->out_of_memory |= !added;
            if (added) {
                *added = (plumb_fixture){plumb_space_of_piece(piece), piece->kind->piece_class,
                                         plumb_quarters_of(piece), piece->storey};
            }
        }
    }
}

// By where the room is, since its index depends on which other storeys are made.
static uint32_t seed_of(const plumb_building *building, const plumb_room *room)
{
    const plumb_space space = plumb_space_between(room->low, room->high);
    const uint32_t storey = plumb_hash(plumb_hash(building->seed, ROOMS), (uint32_t)room->storey);
    return plumb_hash(plumb_hash(storey, (uint32_t)space.x0), (uint32_t)space.z0);
}

// Keeps the first attempt that holds all that is essential, or else the one that holds most.
static plumb_room_layout lay_out(storey_job *job, int room, uint32_t seed)
{
    const plumb_building *building = job->building;
    const plumb_room_step *plan = plumb_steps_for(building->rooms.items[room].use);
    const int32_t variant = plumb_seeded_variant(building, plumb_hash(seed, STYLE));
    uint32_t best = 0;
    int most_met = -1;
    for (uint32_t attempt = 0;; attempt++) {
        plumb_arena_reset(&job->room_arena);
        plumb_room_layout layout = plumb_layout_create(&job->room_arena, building, room,
                                                       job->fixtures.items, job->fixtures.count);
        if (layout.out_of_memory) {
            return layout;
        }
        const bool last = attempt == MOST_ATTEMPTS;
        const int met = plumb_arrange(&layout, plan, variant,
                                      plumb_hash(seed, ATTEMPT + (last ? best : attempt)), !last);
        if (met == INT_MAX || last) {
            return layout;
        }
        if (met > most_met) {
            most_met = met;
            best = attempt;
        }
    }
}

static bool carries_something(const plumb_room_layout *layout, size_t index)
{
    bool found = false;
    for (size_t i = index + 1; i < layout->items.count && !found; i++) {
        found = layout->items.items[i].leader == index && !layout->items.items[i].gone;
    }
    return found;
}

// Lays an item on its back, behind where it stood or else before, if there is room.
static void overturn(plumb_room_layout *layout, size_t index)
{
    const plumb_placed upright = layout->items.items[index];
    const plumb_space stood = plumb_space_turn(upright.box, -upright.quarters);
    const int length = stood.y1 - stood.y0;
    layout->items.items[index].gone = true;
    for (int side = 0; side < 2; side++) {
        const int z = side ? stood.z0 : stood.z1 - length;
        const plumb_space lies = {stood.x0, stood.x1,  stood.y0, stood.y0 + stood.z1 - stood.z0,
                                  z,        z + length};
        plumb_placed item = upright;
        item.claim = item.box = plumb_space_turn(lies, upright.quarters);
        item.goal = (plumb_places){0};
        item.front = (plumb_space){0};
        item.variant |= PLUMB_STYLE_OVERTURNED;
        if (plumb_layout_has_room(layout, &item) && plumb_layout_add(layout, &item, 1)) {
            return;
        }
    }
    layout->items.items[index].gone = false;
}

// What one state has lost, each later one has lost too.
static void age(plumb_room_layout *layout, plumb_state state, uint32_t seed)
{
    static const float lost_by_state[] = {0, 0.1f, 0.25f, 0.45f};
    const size_t count = layout->items.count;
    for (size_t i = 0; i < count; i++) {
        plumb_placed *item = &layout->items.items[i];
        if (item->model && !item->essential) {
            item->gone = layout->items.items[item->leader].gone ||
                         plumb_random(seed, (uint32_t)i) < lost_by_state[state];
        }
    }
    for (size_t i = 0; i < count && state == PLUMB_DEAD; i++) {
        const plumb_placed *item = &layout->items.items[i];
        if (item->model && item->model->traits & PLUMB_TOPPLES && !item->gone &&
            !carries_something(layout, i) && plumb_random(seed + 1, (uint32_t)i) < 0.75f) {
            overturn(layout, i);
        }
    }
}

// An old building that is still cared for has woven things, which a scene can recolour.
static const plumb_furniture_model *model_of(const plumb_placed *item)
{
    if (item->variant & PLUMB_STYLE_MODERN ||
        plumb_style_field(item->variant, PLUMB_STYLE_STATE) >= PLUMB_DECAYED) {
        return item->model;
    }
    if (item->model == &plumb_model_rug) {
        return &plumb_model_carpet;
    }
    return item->model == &plumb_model_bed ? &plumb_model_quilted_bed : item->model;
}

static plumb_piece piece_of(const plumb_placed *item, const plumb_room_layout *layout,
                            const plumb_room *room)
{
    const plumb_space box = item->box, own = plumb_space_turn(box, -item->quarters);
    return (plumb_piece){
        .kind = &model_of(item)->kind,
        .form = {{(float)(own.x1 - own.x0) / 100, (float)(own.y1 - own.y0) / 100,
                  (float)(own.z1 - own.z0) / 100},
                 plumb_model_variant(model_of(item), item->variant)},
        .position = {(float)(box.x0 + box.x1) / 200,
                     room->low.y + (float)(box.y0 - layout->room.y0) / 100,
                     (float)(box.z0 + box.z1) / 200},
        .yaw = 90 * (float)item->quarters,
        .storey = room->storey,
        .hidden = item->model == &plumb_model_path,
    };
}

static void furnish_room(storey_job *job, int index)
{
    plumb_building *building = job->building;
    const plumb_room *room = &building->rooms.items[index];
    const uint32_t seed = seed_of(building, room);
    plumb_room_layout layout = lay_out(job, index, seed);
    if (!layout.out_of_memory) {
        age(&layout, building->state, plumb_hash(seed, DECAY));
        plumb_layout_add_paths(&layout);
    }
    building->out_of_memory |= layout.out_of_memory;
    for (size_t i = 0; i < layout.items.count; i++) {
        const plumb_placed *item = &layout.items.items[i];
        if (item->model && !item->gone) {
            plumb_piece piece = piece_of(item, &layout, room);
            piece.room = index;
            plumb_add_piece(building, piece);
        }
    }
}

void plumb_furnish_storey(plumb_building *building, int storey)
{
    storey_job job = {.building = building};
    gather_fixtures(&job, storey);
    for (size_t i = 0; i < building->rooms.count && !building->out_of_memory; i++) {
        if (building->rooms.items[i].storey == storey) {
            furnish_room(&job, (int)i);
        }
    }
    plumb_arena_free(&job.room_arena);
    plumb_arena_free(&job.arena);
}
