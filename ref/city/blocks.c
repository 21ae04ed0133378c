// Where buildings stand in a city, the walkways between them, and what stands round them.
#include "city/plan.h"

#include <math.h>

#define SIGN_OFFSET 1.875f // along the wall from the middle of the door
#define PATH_LENGTH 3.5f

enum {
    IN_A_ROW = PLUMB_IN_A_BLOCK / 2,
    ROW_BAYS = 57,
    ATTEMPTS = 8,
};

enum choice {
    LOT = 200, // and on, for each lot of the row
    GAP = 210,
    JOINED = 220, // these four are doubled: for the front, and for the back
    JOIN_BAY = 222,
    JOIN_STOREY = 224,
    JOIN_STOREYS = 226,
    TREE = 230,
    DUMPSTERS,
    SIGN_SIDE = 240,
    DUMPSTER_PLACE = 250,
};

// ---- Blocks

typedef struct cell {
    int x, z;
} cell;

// Ring by ring, so that a larger city starts with the smaller one.
static cell cell_of(size_t block)
{
    const int ring = (int)((sqrt((double)block) + 1) / 2);
    if (ring == 0) {
        return (cell){0, 0};
    }
    const int along = (int)block - (2 * ring - 1) * (2 * ring - 1);
    const int step = along % (2 * ring) - ring;
    const cell sides[] = {{-step, ring}, {-ring, -step}, {step, -ring}, {ring, step}};
    return sides[along / (2 * ring)];
}

static size_t block_at(cell at)
{
    const int across = at.x < 0 ? -at.x : at.x, deep = at.z < 0 ? -at.z : at.z;
    const int ring = across > deep ? across : deep;
    if (ring == 0) {
        return 0;
    }
    int along = 7 * ring + at.z;
    if (at.z == ring && at.x > -ring) {
        along = ring - at.x;
    } else if (at.x == -ring && at.z > -ring) {
        along = 3 * ring - at.z;
    } else if (at.z == -ring && at.x < ring) {
        along = 5 * ring + at.x;
    }
    return (size_t)(2 * ring - 1) * (size_t)(2 * ring - 1) + (size_t)along;
}

plumb_vec2 plumb_block_middle(size_t block)
{
    const cell at = cell_of(block);
    return (plumb_vec2){PLUMB_BLOCK_PITCH_X * (float)at.x, PLUMB_BLOCK_PITCH_Z * (float)at.z};
}

// Backs line the alley, and all bays lie on one grid, so that walkways meet them square.
static plumb_plan plan_lot(uint32_t city_seed, size_t index)
{
    const size_t lot = index % IN_A_ROW;
    const uint32_t row_seed = plumb_hash(city_seed, (uint32_t)(index - lot));
    const int first = plumb_pick(row_seed, LOT, 12, 24);
    const int second = first + plumb_pick(row_seed, LOT + 1, 16, 21);
    const int edges[] = {0, first, second, ROW_BAYS};
    const uint32_t seed = plumb_hash(city_seed, (uint32_t)index) & INT32_MAX;
    const int bays = edges[lot + 1] - edges[lot] - plumb_pick(seed, GAP, 2, 3);

    plumb_plan plan = plumb_plan_any(seed, bays);
    const plumb_vec2 middle = plumb_block_middle(index / PLUMB_IN_A_BLOCK);
    plan.turned = index % PLUMB_IN_A_BLOCK >= IN_A_ROW;
    plan.x = middle.x + PLUMB_BAY * ((float)edges[lot] + 1 + 0.5f * (float)(bays - ROW_BAYS));
    plan.z = middle.y + (plan.turned ? -1.0f : 1.0f) * (PLUMB_HALF_ALLEY + (float)plan.half_depth);
    return plan;
}

// ---- Walkways

// `a` faces +z and `b` faces -z. `row` is 0 across a street, and 1 across an alley.
static void try_walkway(plumb_plan *plans, size_t a_index, size_t b_index, int row)
{
    plumb_plan *a = &plans[a_index], *b = &plans[b_index];
    const uint32_t seed = plumb_hash(a->seed, b->seed), stream = (uint32_t)row;
    const int bay = plumb_pick(seed, JOIN_BAY + stream, 0, a->bays - 1);
    const float x = a->x + plumb_bay_x(a, (float)bay + 0.5f);
    const int other_bay = (int)floorf((b->x - x) / PLUMB_BAY + 0.5f * (float)b->bays);
    // It clears the traffic, and stays below the storey where a flight may join the parts.
    const int lowest = row ? 1 : 2;
    const int lower =
        a->parts[0].storeys < b->parts[0].storeys ? a->parts[0].storeys : b->parts[0].storeys;
    if (plumb_pick(seed, JOINED + stream, 0, 3) > row ||
        plumb_unit_at(a->parts, bay) == PLUMB_NO_UNIT ||
        plumb_unit_at(b->parts, other_bay) == PLUMB_NO_UNIT) {
        return;
    }
    const int first = plumb_pick(seed, JOIN_STOREY + stream, lowest, lower - 2);
    const int room = lower - 1 - first;
    const int storeys = plumb_pick(seed, JOIN_STOREYS + stream, 1, room < 3 ? room : 3);
    const float gap = fabsf(a->z - b->z) - (float)(a->half_depth + b->half_depth);
    a->walkways[row] = (plumb_walkway){(uint8_t)first, (uint8_t)storeys, (uint8_t)bay, 0.5f * gap,
                                       (int32_t)b_index};
    b->walkways[row] = (plumb_walkway){(uint8_t)first, (uint8_t)storeys, (uint8_t)other_bay,
                                       0.5f * gap, (int32_t)a_index};
}

static void join_neighbours(plumb_plan *plans, size_t count, size_t index)
{
    const cell at = cell_of(index / PLUMB_IN_A_BLOCK);
    const size_t facing = PLUMB_IN_A_BLOCK * block_at((cell){at.x, at.z + 1});
    const size_t others[] = {facing + index % IN_A_ROW + IN_A_ROW, index + IN_A_ROW};
    for (int row = 0; row < 2; row++) {
        if (others[row] < count) {
            try_walkway(plans, index, others[row], row);
        }
    }
}

plumb_plan *plumb_plan_city(plumb_arena *arena, uint32_t seed, size_t count)
{
    plumb_plan *plans = PLUMB_NEW(arena, plumb_plan, count);
    if (!plans) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        plans[i] = plan_lot(seed, i);
    }
    for (size_t i = 0; i < count; i++) {
        if (!plans[i].turned) {
            join_neighbours(plans, count, i);
        }
        if (i % PLUMB_IN_A_BLOCK == 0) {
            plumb_place_props(plans + i,
                              count - i < PLUMB_IN_A_BLOCK ? count - i : PLUMB_IN_A_BLOCK);
        }
    }
    return plans;
}

// ---- Props

// The ground that is taken, in the city's space: by a building, its paths and its props.
typedef struct yard {
    plumb_plot taken[PLUMB_IN_A_BLOCK * (4 + PLUMB_MOST_PROPS)];
    int count;
} yard;

// The ground from `near` to `far` in front of a stretch.
static plumb_plot ground_before(const plumb_plan *plan, plumb_stretch wall, float near, float far)
{
    plumb_stretch first = wall, last = wall;
    first.to = wall.from;
    last.from = wall.to;
    const float turn = plan->turned ? -1 : 1;
    const plumb_vec3 a = plumb_vec3_scale(plumb_stretch_point(first, 0, near), turn);
    const plumb_vec3 b = plumb_vec3_scale(plumb_stretch_point(last, 0, far), turn);
    return (plumb_plot){
        plan->x + plumb_lesser_float(a.x, b.x), plan->z + plumb_lesser_float(a.z, b.z),
        plan->x + plumb_greater_float(a.x, b.x), plan->z + plumb_greater_float(a.z, b.z)};
}

static bool take(yard *ground, plumb_plot plot)
{
    for (const plumb_plot *p = ground->taken; p < ground->taken + ground->count; p++) {
        if (p->x0 < plot.x1 && plot.x0 < p->x1 && p->z0 < plot.z1 && plot.z0 < p->z1) {
            return false;
        }
    }
    ground->taken[ground->count++] = plot;
    return true;
}

static bool try_prop(yard *ground, plumb_plan *plan, plumb_prop_kind kind, plumb_stretch wall,
                     float along)
{
    static const struct {
        float width, depth, out, clearance; // `out` is from the wall's line to its back
    } shapes[] = {[PLUMB_PROP_TREE] = {1.25f, 1.25f, 1.25f, 0},
                  [PLUMB_PROP_SIGN] = {1.25f, 0.25f, 1.25f, 0},
                  [PLUMB_PROP_DUMPSTER] = {2, 1.125f, 0.375f, PLUMB_DUMPSTER_CLEARANCE}};
    const float out = shapes[kind].out, depth = shapes[kind].depth;
    const plumb_stretch part = plumb_stretch_part(wall, along, shapes[kind].width);
    if (!take(ground, ground_before(plan, part, out, out + depth + shapes[kind].clearance))) {
        return false;
    }
    const plumb_vec3 at = plumb_stretch_point(part, 0, out + 0.5f * depth);
    plan->props[plan->prop_count++] = (plumb_prop){(uint8_t)kind, (uint8_t)wall.facing, at.x, at.z};
    return true;
}

static void take_site(yard *ground, const plumb_plan *plan)
{
    const plumb_stretch front =
        plumb_outer_side(plumb_part_plot(plan, plan->parts), PLUMB_FACING_FRONT);
    ground->taken[ground->count++] = ground_before(plan, front, -2.0f * (float)plan->half_depth, 0);
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT; side++) {
        if (plan->street_doors & 1 << side) {
            ground->taken[ground->count++] =
                ground_before(plan, plumb_street_door(plan, side), 0, PATH_LENGTH);
        }
    }
}

static void place_signs(yard *ground, plumb_plan *plan)
{
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT; side++) {
        const plumb_stretch door = plumb_street_door(plan, side);
        const float middle = 0.5f * (door.from + door.to);
        const float offset =
            plumb_pick(plan->seed, SIGN_SIDE + side, 0, 1) ? SIGN_OFFSET : -SIGN_OFFSET;
        if (plan->street_doors & 1 << side &&
            !try_prop(ground, plan, PLUMB_PROP_SIGN, door, middle + offset)) {
            try_prop(ground, plan, PLUMB_PROP_SIGN, door, middle - offset);
        }
    }
}

// At a seeded place along a whole side.
static bool try_along(yard *ground, plumb_plan *plan, plumb_prop_kind kind, plumb_facing side,
                      uint32_t choice)
{
    const int reach = plan->bays - 2;
    return try_prop(ground, plan, kind, plumb_outer_side(plumb_part_plot(plan, plan->parts), side),
                    (float)plumb_pick(plan->seed, choice, -reach, reach));
}

void plumb_place_props(plumb_plan *plans, size_t count)
{
    yard ground = {0};
    for (const plumb_plan *plan = plans; plan < plans + count; plan++) {
        take_site(&ground, plan);
    }
    for (plumb_plan *plan = plans; plan < plans + count; plan++) {
        try_along(&ground, plan, PLUMB_PROP_TREE, PLUMB_FACING_FRONT, TREE);
        if (plan->kind == PLUMB_HOSPITAL) {
            place_signs(&ground, plan);
        }
        int wanted = plumb_pick(plan->seed, DUMPSTERS, 0, 2);
        for (uint32_t i = 0; i < ATTEMPTS && wanted > 0; i++) {
            wanted -= try_along(&ground, plan, PLUMB_PROP_DUMPSTER, PLUMB_FACING_BACK,
                                DUMPSTER_PLACE + i);
        }
    }
}
