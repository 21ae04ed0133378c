#include "light/plain_building.h"

#include <criterion/criterion.h>
#include <math.h>

enum {
    BUILDINGS = 4,
};

static plumb_arena arena;
static plumb_light_rules rules;
static plumb_building street[BUILDINGS];
static const plumb_building *addresses[BUILDINGS];
static plumb_light_budget budget;

// Two storeys of six rooms each, with a building every 10 m along z.
static void build_street(void)
{
    rules = default_rules();
    for (int i = 0; i < BUILDINGS; i++) {
        street[i] = plain_building(&arena, 2, 6);
        street[i].position.z = 10.0f * (float)i;
        addresses[i] = &street[i];
    }
    budget = (plumb_light_budget){.rules = &rules, .buildings = addresses, .building_count = 1};
}

static void free_street(void)
{
    plumb_arena_free(&arena);
}

TestSuite(budget, .init = build_street, .fini = free_street);

static void stand_at(float x, float seconds)
{
    plumb_light_budget_step(&budget, (plumb_vec3){x, 1.5f, 2}, seconds);
}

static float level_of(int building, int room)
{
    const plumb_light_slot *slot =
        plumb_light_budget_find(&budget, (plumb_room_address){&street[building], room});
    return slot ? slot->level : 0;
}

// Each is 100 times the building, plus the room.
static void expect_chosen(const int *wanted, int count)
{
    cr_assert_eq(budget.chosen_count, count);
    for (int i = 0; i < count; i++) {
        const plumb_room_address room = budget.chosen[i];
        cr_expect_eq(100 * (room.building - street) + room.room, wanted[i], "place %d", i);
    }
}

Test(budget, a_building_has_four_and_a_storey_counts_8_m)
{
    // Room 3 is 7.9 m away, and then 8.1 m; room 7 is right overhead.
    rules.hand_out_distance = 0;
    stand_at(4.1f, 0);
    expect_chosen((int[]){1, 0, 2, 3}, 4);
    cr_expect(level_of(0, 1) == 1 && level_of(0, 3) == 1, "the first frame has no fade");
    stand_at(3.9f, 0);
    expect_chosen((int[]){0, 1, 2, 6}, 4);
}

Test(budget, the_cameras_room_is_first_even_among_rooms_as_near)
{
    street[0].rooms.items[8].storey = 0;
    plumb_light_budget_step(&budget, (plumb_vec3){9, 4, 2}, 0);
    cr_expect(budget.chosen[0].room == 8 && budget.chosen[1].room == 2);
}

Test(budget, the_world_has_eight)
{
    budget.building_count = BUILDINGS;
    plumb_light_budget_step(&budget, (plumb_vec3){1, 1.5f, 11}, 0);
    // At 0, 3, 7, 7, 7.6, 8, 9 and 9.5 m. Room 107 is 11 m away, and room 2 is 9.9 m.
    expect_chosen((int[]){100, 101, 0, 102, 1, 106, 200, 201}, 8);
}

Test(budget, lights_are_handed_out_again_after_0_75_m)
{
    stand_at(3.5f, 0);
    stand_at(4.24f, 1);
    cr_expect(budget.hand_outs == 1 && budget.chosen[0].room == 0);
    stand_at(4.25f, 1);
    cr_expect(budget.hand_outs == 2 && budget.chosen[0].room == 1);
}

Test(budget, a_light_fades_out_in_0_25_s_and_only_then_the_next_fades_in)
{
    static const float rates[] = {3, 8, 24, 30, 60, 144};
    for (size_t i = 0; i < PLUMB_COUNT(rates); i++) {
        budget = (plumb_light_budget){.rules = &rules, .buildings = addresses, .building_count = 1};
        stand_at(3.5f, 0);
        for (int frame = 0; frame < (int)rates[i]; frame++) {
            stand_at(4.5f, 1 / rates[i]);
            const double fades = frame / (double)rates[i] / 0.25;
            cr_assert_float_eq(level_of(0, 6), fmax(1 - fades, 0), 1e-4);
            cr_assert_float_eq(level_of(0, 3), fmin(fmax(fades - 1, 0), 1), 1e-4);
            cr_assert_eq(level_of(0, 1), 1);
        }
    }
}

Test(budget, a_light_that_is_wanted_again_turns_back_from_where_it_is)
{
    stand_at(3.5f, 0);
    stand_at(4.5f, 0.125f);
    stand_at(3.5f, 0.125f);
    stand_at(3.5f, 0.0625f);
    cr_expect(level_of(0, 6) == 0.75f && level_of(0, 3) == 0);
}

// Gives the greatest change of any room's level, and checks the budget.
static float step_to(plumb_vec3 camera, float seconds)
{
    float before[BUILDINGS][12], greatest = 0;
    for (int i = 0; i < BUILDINGS * 12; i++) {
        before[i / 12][i % 12] = level_of(i / 12, i % 12);
    }
    plumb_light_budget_step(&budget, camera, seconds);
    int lit[BUILDINGS] = {0}, all = 0;
    for (int i = 0; i < BUILDINGS * 12; i++) {
        const float level = level_of(i / 12, i % 12);
        greatest = fmaxf(greatest, fabsf(level - before[i / 12][i % 12]));
        lit[i / 12] += level > 0;
        all += level > 0;
        if (lit[i / 12] > 4 || all > 8) {
            cr_assert_fail("the budget is broken");
        }
    }
    return greatest;
}

Test(budget, no_walk_or_leap_breaks_the_budget_or_pops_and_all_settles_in_half_a_second)
{
    budget.building_count = BUILDINGS;
    plumb_vec3 camera = {0};
    step_to(camera, 0);
    for (uint32_t seed = 0; seed < 300; seed++) {
        const plumb_vec3 goal = {24 * plumb_random(seed, 0), 6 * plumb_random(seed, 1),
                                 34 * plumb_random(seed, 2)};
        const float seconds = 0.01f + 0.1f * plumb_random(seed, 3), pace = plumb_random(seed, 4);
        float greatest = 0;
        for (int frame = 0; frame < 8; frame++) {
            camera = plumb_vec3_add(camera, plumb_vec3_scale(plumb_vec3_sub(goal, camera), pace));
            greatest = fmaxf(greatest, step_to(camera, seconds));
        }
        cr_assert_leq(greatest, seconds / 0.25f + 2e-4f, "seed %u", seed);
        if (seed % 4 == 0) {
            step_to(camera, 0.5f);
            cr_assert_eq(budget.slot_count, 8);
            for (int i = 0; i < 8; i++) {
                cr_assert_eq(plumb_light_budget_find(&budget, budget.chosen[i])->level, 1);
            }
        }
    }
}

Test(budget, with_no_fade_a_light_pops)
{
    rules.fade_seconds = 0;
    stand_at(3.5f, 0);
    cr_expect_eq(step_to((plumb_vec3){4.5f, 1.5f, 2}, 0.01f), 1);
}
