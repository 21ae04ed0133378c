#include "support/furnishing.h"

#include "furniture/model.h"
#include "furniture/walker.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SLACK 0.006f // the placer rounds to centimetres
#define HALF_WALKER (0.5f * PLUMB_WALKER_WIDTH - SLACK)
#define STEP 0.11f

typedef struct box {
    plumb_vec3 low, high;
} box;

typedef struct thing {
    box at;
    const char *name;
    const plumb_piece *piece; // NULL for what is no piece of the catalogue
    bool flat, bars;
} thing;

typedef PLUMB_LIST(thing) things;

typedef struct inspection {
    const plumb_building *building;
    plumb_arena *arena;
    int index;
    box room;
    things solids, paths;
    things zones; // that must stay clear
    things goals; // the walker's middle must get into each
    const char *fault;
} inspection;

static void add(inspection *in, things *list, thing added)
{
    thing *slot = PLUMB_APPEND(in->arena, list);
    if (!slot) {
        cr_assert_fail("out of memory");
        return;
    }
    *slot = added;
}

static void require(inspection *in, bool holds, const char *subject, const char *fault,
                    const char *object)
{
    if (!holds && !in->fault) {
        const plumb_building *b = in->building;
        in->fault = plumb_arena_format(
            b->arena, "%s %u (%s), room %d (%s): %s %s %s", plumb_building_kind_names[b->kind],
            b->seed, plumb_state_names[b->state], in->index,
            plumb_room_use_names[b->rooms.items[in->index].use], subject, fault, object);
        cr_assert_not_null(in->fault);
    }
}

static box grown(box b, float x, float y, float z)
{
    return (box){plumb_vec3_sub(b.low, (plumb_vec3){x, y, z}),
                 plumb_vec3_add(b.high, (plumb_vec3){x, y, z})};
}

static box grown_from_wall(box hole, float out, float along)
{
    return hole.high.x - hole.low.x < hole.high.z - hole.low.z ? grown(hole, out, 0, along)
                                                               : grown(hole, along, 0, out);
}

static bool overlap_in_plan(const box *a, const box *b, float slack)
{
    return a->low.x + slack < b->high.x && b->low.x + slack < a->high.x &&
           a->low.z + slack < b->high.z && b->low.z + slack < a->high.z;
}

static bool overlap(const box *a, const box *b)
{
    return overlap_in_plan(a, b, SLACK) && a->low.y + SLACK < b->high.y &&
           b->low.y + SLACK < a->high.y;
}

static bool holds_in_plan(const box *outer, const box *inner)
{
    return inner->low.x > outer->low.x - SLACK && inner->high.x < outer->high.x + SLACK &&
           inner->low.z > outer->low.z - SLACK && inner->high.z < outer->high.z + SLACK;
}

// A box of this half size, `out` from the middle of a piece's front (1) or back (-1).
static box beside(const plumb_piece *piece, float end, float out, float half)
{
    const plumb_vec3 offset = {0, 0, end * (0.5f * piece->form.size.z + out)};
    const plumb_vec3 point = plumb_vec3_add(piece->position, plumb_turn(offset, piece->yaw));
    return grown((box){point, point}, half, 0, half);
}

static void add_flight_end(inspection *in, const plumb_piece *flight, int storey)
{
    box end = beside(flight, flight->storey == storey ? 1.0f : -1.0f, HALF_WALKER, HALF_WALKER);
    end.low.y = in->room.low.y;
    end.high.y = end.low.y + PLUMB_WALKER_HEIGHT;
    if (holds_in_plan(&in->room, &end)) {
        add(in, &in->zones, (thing){.at = end, .name = "a flight's end"});
        add(in, &in->goals, (thing){.at = grown(end, 0.1f, 0, 0.1f), .name = "a flight's end"});
    }
}

static void add_piece(inspection *in, const plumb_piece *piece, box at)
{
    const plumb_piece_class group = piece->kind->piece_class;
    const float floor = in->room.low.y;
    const bool slim = at.high.x - at.low.x < 0.125f || at.high.z - at.low.z < 0.125f;
    const thing t = {
        .at = at,
        .name = piece->kind->name,
        .piece = piece->room == in->index && plumb_model_of(piece->kind) ? piece : NULL,
        .flat = at.high.y<floor + 0.1f, .bars = at.high.y> floor + 0.105f &&
                at.low.y < floor + PLUMB_WALKER_HEIGHT - SLACK && group != PLUMB_PIECE_FITTING &&
                group != PLUMB_PIECE_SCONCE && !(group == PLUMB_PIECE_DECORATION && slim),
    };
    add(in, group == PLUMB_PIECE_PATH ? &in->paths : &in->solids, t);
    const plumb_reach reach = t.piece ? plumb_piece_reach(piece) : PLUMB_REACH_NONE;
    if (reach != PLUMB_REACH_NONE) {
        const float arm = PLUMB_WALKER_ARM + HALF_WALKER;
        const box goal = reach == PLUMB_REACH_FRONT ? beside(piece, 1, 0.05f, HALF_WALKER + 0.06f)
                                                    : grown(at, arm, 0, arm);
        add(in, &in->goals, (thing){.at = goal, .name = t.name});
    }
}

static void gather_pieces(inspection *in, const box *bounds)
{
    const int storey = in->building->rooms.items[in->index].storey;
    for (size_t i = 0; i < in->building->pieces.count; i++) {
        const plumb_piece *piece = &in->building->pieces.items[i];
        if (piece->room != in->index && !overlap_in_plan(&bounds[i], &in->room, SLACK)) {
            continue;
        }
        const plumb_piece_class group = piece->kind->piece_class;
        const plumb_vec3 size = piece->form.size;
        if (group == PLUMB_PIECE_STAIR && size.x > 0.5f && size.z > 2 && size.y > 1 &&
            (piece->storey == storey || piece->storey == storey - 1)) {
            add_flight_end(in, piece, storey);
        }
        const bool fixed = group == PLUMB_PIECE_STAIR || group == PLUMB_PIECE_FITTING ||
                           group == PLUMB_PIECE_SCONCE ||
                           (group == PLUMB_PIECE_WALL && holds_in_plan(&in->room, &bounds[i]));
        if ((group >= PLUMB_PIECE_PATH && piece->room == in->index) ||
            (fixed && overlap(&bounds[i], &in->room))) {
            add_piece(in, piece, bounds[i]);
        }
    }
}

static void gather_openings(inspection *in)
{
    const plumb_building *building = in->building;
    for (size_t i = 0; i < building->openings.count; i++) {
        const plumb_opening *opening = &building->openings.items[i];
        box hole = {opening->low, opening->high};
        if (opening->rooms[0] != in->index && opening->rooms[1] != in->index) {
            continue;
        }
        if (opening->kind == PLUMB_WINDOW) {
            add(in, &in->zones, (thing){.at = grown_from_wall(hole, 0.4f, 0), .name = "a window"});
        } else if (opening->kind != PLUMB_STAIRWAY) {
            const bool door = opening->kind == PLUMB_DOORWAY;
            const char *name = door ? "a door" : "a missing wall";
            const float width = fmaxf(hole.high.x - hole.low.x, hole.high.z - hole.low.z);
            // A missing wall is crossed at its middle.
            const box through = grown_from_wall(hole, HALF_WALKER + STEP,
                                                door ? -HALF_WALKER : STEP - 0.5f * width);
            add(in, &in->zones,
                (thing){.at = grown_from_wall(hole, door ? width : 0.15f, 0), name});
            add(in, &in->goals, (thing){.at = through, .name = name});
        } else if (hole.low.y < in->room.low.y + 0.1f && opening->rooms[1] == in->index) {
            hole.high.y = in->room.high.y;
            add(in, &in->solids, (thing){.at = hole, .name = "a stairwell", .bars = true});
        }
    }
}

static bool is_on_grid(const box *b)
{
    const float edges[] = {b->low.x, b->high.x, b->low.z, b->high.z};
    bool all = true;
    for (int i = 0; i < 4; i++) {
        all &=
            fabsf(edges[i] - PLUMB_FURNITURE_GRID * rintf(edges[i] / PLUMB_FURNITURE_GRID)) < 1e-3f;
    }
    return all;
}

static bool is_held_up(const inspection *in, const thing *t)
{
    const box behind = beside(t->piece, -1, 2 * SLACK + 0.001f, 0);
    bool held = fabsf(t->at.low.y - in->room.low.y) < SLACK || !holds_in_plan(&in->room, &behind);
    for (size_t i = 0; i < in->solids.count && !held; i++) {
        const box *below = &in->solids.items[i].at;
        held = fabsf(below->high.y - t->at.low.y) < SLACK && holds_in_plan(below, &t->at);
    }
    return held;
}

static void check_piece(inspection *in, const thing *t)
{
    require(in, holds_in_plan(&in->room, &t->at) && t->at.high.y < in->room.high.y + SLACK, t->name,
            "is not in", "its room");
    require(in, t->piece->kind->piece_class != PLUMB_PIECE_FURNITURE || is_on_grid(&t->at), t->name,
            "is off", "the grid");
    require(in, is_held_up(in, t), t->name, "floats in", "the air");
    for (size_t i = 0; i < in->solids.count; i++) {
        const thing *other = &in->solids.items[i];
        if (other != t && overlap(&t->at, &other->at)) {
            // Things stand on rugs, and doors swing over them.
            require(in, t->flat != other->flat && (other->piece || !other->bars), t->name,
                    "overlaps", other->name);
        }
    }
    for (size_t i = 0; i < in->zones.count && !t->flat; i++) {
        require(in, !overlap(&t->at, &in->zones.items[i].at), t->name, "blocks",
                in->zones.items[i].name);
    }
}

// ---- The walker's middle, in the cells between the sides of all that bars it

typedef struct cuts {
    float *at;
    int count; // of cells
} cuts;

// The first cut at or past `value`.
static int cut_from(const cuts *c, float value)
{
    int low = 0;
    for (int high = c->count + 1; low < high;) {
        const int middle = (low + high) / 2;
        if (c->at[middle] < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void add_cut(cuts *c, float value)
{
    const int i = cut_from(c, value);
    if (i > 0 && i <= c->count && c->at[i] != value) {
        memmove(c->at + i + 1, c->at + i, (size_t)(c->count + 1 - i) * sizeof value);
        c->at[i] = value;
        c->count++;
    }
}

enum cell {
    FREE,
    BARRED,
    REACHED,
};

typedef struct floor_plan {
    cuts x, z;
    uint8_t *cells;
} floor_plan;

// Gives the cells that meet a box the value `to`, or finds the first that is `from`.
static int visit_cells(floor_plan *plan, box b, int from, int to)
{
    const int x0 = cut_from(&plan->x, b.low.x + 1e-4f) - 1,
              x1 = cut_from(&plan->x, b.high.x - 1e-4f);
    const int z0 = cut_from(&plan->z, b.low.z + 1e-4f) - 1,
              z1 = cut_from(&plan->z, b.high.z - 1e-4f);
    for (int z = z0 < 0 ? 0 : z0; z < z1 && z < plan->z.count; z++) {
        for (int x = x0 < 0 ? 0 : x0; x < x1 && x < plan->x.count; x++) {
            const int cell = z * plan->x.count + x;
            if (from != to) {
                plan->cells[cell] = (uint8_t)to;
            } else if (plan->cells[cell] == from) {
                return cell;
            }
        }
    }
    return -1;
}

static void flood(floor_plan *plan, int start, int *queue)
{
    const int width = plan->x.count, all = width * plan->z.count;
    int queued = 1;
    queue[0] = start;
    plan->cells[start] = REACHED;
    while (queued > 0) {
        const int at = queue[--queued], x = at % width;
        const int next[] = {x > 0 ? at - 1 : -1, x + 1 < width ? at + 1 : -1, at - width,
                            at + width};
        for (int i = 0; i < 4; i++) {
            if (next[i] >= 0 && next[i] < all && plan->cells[next[i]] == FREE) {
                plan->cells[next[i]] = REACHED;
                queue[queued++] = next[i];
            }
        }
    }
}

static void *allocate(inspection *in, size_t count, size_t size)
{
    void *memory = plumb_arena_alloc(in->arena, count, size);
    if (!memory) {
        abort();
    }
    return memory;
}

static cuts cuts_between(inspection *in, float low, float high)
{
    const cuts c = {allocate(in, 2 * in->solids.count + 2, sizeof(float)), 1};
    c.at[0] = low + HALF_WALKER;
    c.at[1] = high - HALF_WALKER;
    return c;
}

static void check_walker(inspection *in)
{
    floor_plan plan = {cuts_between(in, in->room.low.x, in->room.high.x),
                       cuts_between(in, in->room.low.z, in->room.high.z), NULL};
    for (size_t i = 0; i < in->solids.count; i++) {
        const box b = grown(in->solids.items[i].at, HALF_WALKER, 0, HALF_WALKER);
        if (in->solids.items[i].bars) {
            add_cut(&plan.x, b.low.x);
            add_cut(&plan.x, b.high.x);
            add_cut(&plan.z, b.low.z);
            add_cut(&plan.z, b.high.z);
        }
    }
    const size_t count = (size_t)plan.x.count * (size_t)plan.z.count;
    plan.cells = allocate(in, count, 1);
    for (size_t i = 0; i < in->solids.count; i++) {
        if (in->solids.items[i].bars) {
            visit_cells(&plan, grown(in->solids.items[i].at, HALF_WALKER, 0, HALF_WALKER), FREE,
                        BARRED);
        }
    }
    const int start = visit_cells(&plan, in->goals.items[0].at, FREE, FREE);
    if (start >= 0) {
        flood(&plan, start, allocate(in, count, sizeof(int)));
    }
    for (size_t i = 0; i < in->goals.count; i++) {
        require(in, visit_cells(&plan, in->goals.items[i].at, REACHED, REACHED) >= 0, "the walker",
                "cannot reach", in->goals.items[i].name);
    }
}

static box middle_line(const thing *path)
{
    return grown(path->at, -HALF_WALKER, 0, -HALF_WALKER);
}

static void check_paths(inspection *in)
{
    thing *paths = in->paths.items;
    size_t joined = in->paths.count > 0;
    for (size_t i = 0; i < joined; i++) {
        const box line = middle_line(&paths[i]);
        for (size_t j = joined; j < in->paths.count; j++) {
            const thing other = paths[j];
            const box other_line = middle_line(&other);
            if (overlap_in_plan(&line, &other_line, 0)) {
                paths[j] = paths[joined];
                paths[joined++] = other;
            }
        }
        require(in, is_on_grid(&paths[i].at), "a path", "is off", "the grid");
        for (size_t j = 0; j < in->solids.count; j++) {
            const thing *solid = &in->solids.items[j];
            require(in, !solid->bars || !overlap_in_plan(&paths[i].at, &solid->at, SLACK), "a path",
                    "crosses", solid->name);
        }
    }
    require(in, joined == in->paths.count, "a path", "is apart from", "the others");
    for (size_t i = 0; i < in->goals.count; i++) {
        bool served = false;
        for (size_t j = 0; j < in->paths.count && !served; j++) {
            const box line = middle_line(&paths[j]);
            served = overlap_in_plan(&line, &in->goals.items[i].at, 0);
        }
        require(in, served, "no path", "leads to", in->goals.items[i].name);
    }
}

const char *furnishing_fault(const plumb_building *building)
{
    plumb_arena arena = {0};
    box *bounds = calloc(building->pieces.count + 1, sizeof *bounds);
    if (!bounds) {
        return "out of memory";
    }
    for (size_t i = 0; i < building->pieces.count; i++) {
        plumb_piece_bounds(&building->pieces.items[i], &bounds[i].low, &bounds[i].high);
    }
    const char *fault = NULL;
    for (size_t i = 0; i < building->rooms.count && !fault; i++) {
        const plumb_room *room = &building->rooms.items[i];
        inspection in = {building, &arena, (int)i, .room = {room->low, room->high}};
        gather_openings(&in);
        gather_pieces(&in, bounds);
        for (size_t j = 0; j < in.solids.count; j++) {
            if (in.solids.items[j].piece) {
                check_piece(&in, &in.solids.items[j]);
            }
        }
        if (in.goals.count > 0) {
            check_walker(&in);
            check_paths(&in);
        }
        fault = in.fault;
        plumb_arena_reset(&arena);
    }
    plumb_arena_free(&arena);
    free(bounds);
    return fault;
}

int count_in_room(const plumb_building *building, int room, const char *kind)
{
    int count = 0;
    for (size_t i = 0; i < building->pieces.count; i++) {
        const plumb_piece *piece = &building->pieces.items[i];
        count += piece->room == room && strcmp(piece->kind->name, kind) == 0;
    }
    return count;
}
