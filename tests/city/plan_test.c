// The first phase, over a whole city.
#include "checks.h"

#include <criterion/criterion.h>
#include <math.h>

enum {
    CITY = 18000,
    LAID_OUT = 3000,
};

static plumb_arena arena;

static void free_arena(void)
{
    plumb_arena_free(&arena);
}

TestSuite(plans, .fini = free_arena);

static const plumb_plan *city(uint32_t seed, size_t count)
{
    const plumb_plan *plans = plumb_plan_city(&arena, seed, count);
    cr_assert_not_null(plans);
    return plans;
}

static const char *floor_fault(const plumb_plan *plan, int storey, const plumb_floor *floor)
{
    const plumb_plot outline = plumb_part_plot(plan, plumb_part_at(plan, storey));
    const char *fault = tiling_fault(floor, outline);
    fault = fault ? fault : route_fault(floor, plan->kind);
    fault = fault ? fault : unit_fault(floor, plan->kind, outline);
    return fault ? fault : number_fault(floor, storey);
}

Test(plans, every_storey_of_thousands_of_buildings_keeps_the_rules)
{
    const plumb_plan *plans = city(1, LAID_OUT);
    int linked = 0;
    for (int i = 0; i < LAID_OUT; i++) {
        for (int storey = 0; storey < plumb_plan_storeys(&plans[i]); storey++) {
            plumb_floor floor;
            plumb_lay_out_floor(&plans[i], storey, &floor);
            const char *fault = floor_fault(&plans[i], storey, &floor);
            if (fault) {
                cr_assert_fail("building %d, storey %d: %s", i, storey, fault);
            }
            linked += floor.flight_count > 1;
        }
    }
    cr_expect(linked > 500 && linked % 2 == 0, "%d storeys have a second flight", linked);
}

Test(plans, a_building_alone_is_of_the_kind_asked_for)
{
    for (uint32_t seed = 0; seed < 2000; seed++) {
        const plumb_building_kind kind = PLUMB_OFFICE + seed % 4;
        const plumb_plan plan = plumb_plan_one(seed, kind);
        plumb_floor floor;
        plumb_lay_out_floor(&plan, 0, &floor);
        if (plan.kind != kind || plan.bays > PLUMB_MOST_BAYS || floor_fault(&plan, 0, &floor)) {
            cr_assert_fail("seed %u", seed);
        }
    }
}

static plumb_floor_door *door_of(plumb_floor *floor, plumb_room_use use, plumb_room_use other)
{
    for (plumb_floor_door *door = floor->doors; door < floor->doors + floor->door_count; door++) {
        if (floor->rooms[door->rooms[0]].use == use && door->rooms[1] != PLUMB_OUTDOORS &&
            floor->rooms[door->rooms[1]].use == other) {
            return door;
        }
    }
    cr_assert_fail("no such door");
    return floor->doors;
}

#define EXPECT_FAULT(kind, damage, wanted)                                                         \
    do {                                                                                           \
        const plumb_plan plan = plumb_plan_one(1, kind);                                           \
        plumb_lay_out_floor(&plan, 1, &floor);                                                     \
        damage;                                                                                    \
        const char *fault = floor_fault(&plan, 1, &floor);                                         \
        cr_expect_str_eq(fault ? fault : "none", wanted);                                          \
    } while (0)
#define DOOR(use, other) door_of(&floor, PLUMB_USE_##use, PLUMB_USE_##other)

Test(plans, the_checks_find_planted_faults_in_rooms)
{
    plumb_floor floor;
    EXPECT_FAULT(PLUMB_HOTEL, floor.rooms[1].plot.z1 += 1, "rooms overlap");
    EXPECT_FAULT(PLUMB_HOTEL, floor.rooms[1].plot.z1 -= 1, "rooms leave a gap");
    EXPECT_FAULT(PLUMB_HOTEL, floor.flights->room = 1, "a route crosses a private unit");
    EXPECT_FAULT(PLUMB_APARTMENT, floor.rooms[1].use = PLUMB_USE_STORE,
                 "an apartment has the wrong rooms");
}

Test(plans, the_checks_find_planted_faults_in_doors)
{
    plumb_floor floor;
    EXPECT_FAULT(PLUMB_HOTEL, floor.doors->hole.line += 1, "a door is not in its rooms' wall");
    EXPECT_FAULT(PLUMB_OFFICE, floor.doors[0] = floor.doors[1], "a room is cut off");
    EXPECT_FAULT(PLUMB_HOTEL, DOOR(LIVING, TWIN_BEDROOM)->passage = PLUMB_PASSAGE_DOOR,
                 "a hotel unit is no L");
    EXPECT_FAULT(PLUMB_APARTMENT, DOOR(BEDROOM, LIVING)->passage = PLUMB_PASSAGE_NO_WALL,
                 "an apartment has the wrong doors");
    EXPECT_FAULT(PLUMB_HOTEL, floor.doors->number += 2, "a number is repeated");
    EXPECT_FAULT(PLUMB_HOTEL, floor.doors->number += 1, "a number is of another storey or side");
}

static int count_kitchens(const plumb_plan *plan)
{
    int kitchens = 0;
    for (int i = 0; i < plan->parts->unit_count; i++) {
        kitchens += plan->parts->units[i].has_kitchen;
    }
    return kitchens;
}

Test(plans, function_follows_style_and_size)
{
    const plumb_plan *plans = city(2, CITY);
    cr_expect(plumb_arena_bytes(&arena) < (size_t)CITY * 400);
    int large[101] = {0}, homes[101] = {0}, kinds[PLUMB_BUILDING_KIND_COUNT] = {0}, small_flats = 0;
    for (const plumb_plan *plan = plans; plan < plans + CITY; plan++) {
        const int percent = plumb_facade_styles[plan->style].residential_percent;
        const bool flats = plan->kind == PLUMB_APARTMENT;
        kinds[plan->kind]++;
        large[percent] += plan->bays >= PLUMB_LARGE_BAYS;
        homes[percent] += flats || plan->kind == PLUMB_HOTEL;
        small_flats += flats && count_kitchens(plan) < plan->parts->unit_count;
        if ((plan->bays < PLUMB_LARGE_BAYS && plan->kind != PLUMB_OFFICE) ||
            flats != (count_kitchens(plan) > 0) || plan->parts->storeys > 20) {
            cr_assert_fail("building %td", plan - plans);
        }
    }
    cr_expect(large[0] > 0 && homes[0] == 0 && homes[100] == large[100]);
    cr_expect(fabs((double)homes[25] / large[25] - 0.25) < 0.02);
    cr_expect(kinds[PLUMB_HOSPITAL] > 500 && kinds[PLUMB_APARTMENT] > 500 && small_flats > 500);
}

// A box of the building's, in the city.
static plumb_plot placed(const plumb_plan *plan, float x, float z, float half_x, float half_z)
{
    const float turn = plan->turned ? -1 : 1;
    x = plan->x + turn * x;
    z = plan->z + turn * z;
    return (plumb_plot){x - half_x, z - half_z, x + half_x, z + half_z};
}

static plumb_plot walkway_end(const plumb_plan *plan, int row)
{
    const plumb_walkway *walkway = &plan->walkways[row];
    const float out = (float)plan->half_depth + walkway->length;
    return placed(plan, (float)(2 * walkway->bay + 1 - plan->bays), row ? -out : out, 0, 0);
}

static bool halves_meet(const plumb_plan *plans, int index, int row)
{
    const plumb_walkway *own = &plans[index].walkways[row];
    const plumb_walkway *other = &plans[own->other].walkways[row];
    const plumb_plot a = walkway_end(&plans[index], row), b = walkway_end(&plans[own->other], row);
    return other->other == index && a.x0 == b.x0 && a.z0 == b.z0 && own->storeys <= 3 &&
           own->storeys == other->storeys && own->first_storey == other->first_storey &&
           own->first_storey > 0 && own->first_storey + own->storeys <= plans[index].parts->storeys;
}

Test(plans, walkways_meet_their_other_halves)
{
    const plumb_plan *plans = city(3, CITY);
    int spans[4] = {0};
    for (int i = 0; i < 2 * CITY; i++) {
        const int storeys = plans[i / 2].walkways[i % 2].storeys;
        if (storeys > 0 && !halves_meet(plans, i / 2, i % 2)) {
            cr_assert_fail("building %d", i / 2);
        }
        spans[storeys]++;
    }
    cr_expect(spans[1] > 100 && spans[2] > 100 && spans[3] > 100);
}

static plumb_room_use use_when_public(plumb_room_use use)
{
    if (use == PLUMB_USE_ENTRY || use == PLUMB_USE_OFFICE) {
        return use;
    }
    if (use == PLUMB_USE_LIVING) {
        return PLUMB_USE_ENTRYWAY;
    }
    return use == PLUMB_USE_BATHROOM ? PLUMB_USE_RESTROOM : PLUMB_USE_LOUNGE;
}

// The ground floor has the same rooms, and no walkway.
static bool only_reached_units_change(const plumb_plan *plan, int storey)
{
    plumb_floor ground, floor;
    plumb_lay_out_floor(plan, 0, &ground);
    plumb_lay_out_floor(plan, storey, &floor);
    bool reached[PLUMB_MOST_UNITS] = {0}, sound = ground.room_count == floor.room_count;
    for (int i = 0; i < floor.door_count; i++) {
        if (floor.doors[i].passage == PLUMB_PASSAGE_WALKWAY) {
            reached[floor.rooms[floor.doors[i].rooms[0]].unit] = true;
        }
    }
    for (int i = 0; i < floor.room_count && sound; i++) {
        const int unit = floor.rooms[i].unit;
        const plumb_room_use was = ground.rooms[i].use;
        sound = unit == PLUMB_NO_UNIT ||
                floor.rooms[i].use == (reached[unit] ? use_when_public(was) : was);
    }
    return sound;
}

Test(plans, a_walkway_turns_its_whole_unit_public_and_no_other_and_offices_stay)
{
    const plumb_plan *plans = city(6, LAID_OUT);
    int seen[PLUMB_BUILDING_KIND_COUNT] = {0};
    for (int i = 0; i < LAID_OUT; i++) {
        const plumb_walkway *walkway = &plans[i].walkways[1];
        if (walkway->storeys > 0 && !only_reached_units_change(&plans[i], walkway->first_storey)) {
            cr_assert_fail("building %d", i);
        }
        seen[plans[i].kind] += walkway->storeys > 0;
    }
    cr_expect(seen[PLUMB_OFFICE] && seen[PLUMB_HOTEL] && seen[PLUMB_APARTMENT] &&
              seen[PLUMB_HOSPITAL]);
}

// A dumpster's takes in the clearance in front of it.
static plumb_plot ground_of(const plumb_plan *plan, const plumb_prop *prop)
{
    if (prop->kind == PLUMB_PROP_DUMPSTER) {
        return placed(plan, prop->x, prop->z - 1, 0.9f, 0.55f + 1);
    }
    const float depth = prop->kind == PLUMB_PROP_SIGN ? 0.05f : 0.56f;
    return prop->facing % 2 ? placed(plan, prop->x, prop->z, depth, 0.56f)
                            : placed(plan, prop->x, prop->z, 0.56f, depth);
}

static bool block_is_clear(const plumb_plan *block)
{
    plumb_plot boxes[PLUMB_IN_A_BLOCK * (1 + PLUMB_MOST_PROPS)];
    int count = 0;
    for (const plumb_plan *plan = block; plan < block + PLUMB_IN_A_BLOCK; plan++) {
        boxes[count++] =
            placed(plan, 0, 0, (float)plan->bays + 0.25f, (float)plan->half_depth + 0.25f);
        for (int i = 0; i < plan->prop_count; i++) {
            boxes[count++] = ground_of(plan, &plan->props[i]);
        }
    }
    for (int i = 0; i < count * count; i++) {
        const plumb_plot a = boxes[i / count], b = boxes[i % count];
        if (i / count != i % count && a.x0 < b.x1 && b.x0 < a.x1 && a.z0 < b.z1 && b.z0 < a.z1) {
            return false;
        }
    }
    return true;
}

// The sides that have a sign beside their door, and not in front of it.
static int signed_sides(const plumb_plan *plan)
{
    int sides = 0;
    for (const plumb_prop *prop = plan->props; prop < plan->props + plan->prop_count; prop++) {
        const plumb_stretch door = plumb_street_door(plan, prop->facing);
        const float aside =
            fabsf((prop->facing % 2 ? prop->z : prop->x) - 0.5f * (door.from + door.to));
        sides ^= (prop->kind == PLUMB_PROP_SIGN && aside > 1.2f && aside < 3) << prop->facing;
    }
    return sides;
}

Test(plans, each_hospital_door_has_a_sign_and_nothing_outside_overlaps)
{
    const plumb_plan *plans = city(4, CITY);
    for (int i = 0; i < CITY; i++) {
        const int wanted = plans[i].kind == PLUMB_HOSPITAL ? plans[i].street_doors : 0;
        if (signed_sides(&plans[i]) != wanted ||
            (i % PLUMB_IN_A_BLOCK == 0 && !block_is_clear(&plans[i]))) {
            cr_assert_fail("building %d", i);
        }
    }
}

Test(plans, the_check_finds_a_dumpster_with_no_clearance)
{
    plumb_plan *block = plumb_plan_city(&arena, 0, PLUMB_IN_A_BLOCK);
    cr_assert(block && block_is_clear(block));
    block->props[block->prop_count++] =
        (plumb_prop){PLUMB_PROP_DUMPSTER, PLUMB_FACING_BACK, 0, -(float)block->half_depth - 3};
    cr_expect(!block_is_clear(block));
}
