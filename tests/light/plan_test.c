#include "light/clock.h"
#include "light/plain_building.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>

static plumb_arena arena;
static plumb_building house;

static void build_house(void)
{
    house = plain_building(&arena, 2, 4);
}

static void free_house(void)
{
    plumb_arena_free(&arena);
}

TestSuite(plan, .init = build_house, .fini = free_house);

// Each is 0.8 square metres: a quarter of what one room needs for its full share.
static void add_windows(int room, int count)
{
    for (int i = 0; i < count; i++) {
        plumb_add_opening(
            &house,
            (plumb_opening){PLUMB_WINDOW, {room, PLUMB_OUTDOORS}, {0, 0, 0}, {0.8f, 1, 0.25f}});
    }
}

static void add_sconce(int room)
{
    const plumb_vec3 anchor = plumb_vec3_add(house.rooms.items[room].low, (plumb_vec3){1, 2, 0.5f});
    plumb_add_sconce(&house, (plumb_sconce){.room = room, .anchor = anchor});
}

static void join(int a, int b, plumb_opening_kind kind)
{
    plumb_add_opening(&house, (plumb_opening){kind, {a, b}, {0, 0, 0}, {0.1f, 2.5f, 4}});
}

static plumb_light_plan plan(void)
{
    const plumb_light_rules rules = default_rules();
    plumb_light_plan made;
    cr_assert(plumb_plan_lights(&house, &rules, &made));
    return made;
}

Test(plan, day_is_0_7_of_the_window_share_which_runs_from_0_4_to_1)
{
    static const double energies[] = {0.28, 0.28, 0.35, 0.525, 0.7, 0.7};
    for (int room = 0; room < 6; room++) {
        add_windows(room, room);
    }
    const plumb_room_light *rooms = plan().rooms;
    for (int room = 0; room < 6; room++) {
        EXPECT_FLOATS(&rooms[room].day.energy, energies[room]);
    }
    EXPECT_FLOATS(&rooms[5].day.position, 6, 3 + 0.65 * 2.5, 2);
    cr_expect_gt(rooms[5].day.color.z, rooms[5].day.color.x, "the day is cool");
}

Test(plan, night_is_the_sconce_at_1_6_with_range_5_and_attenuation_2)
{
    add_sconce(1);
    const plumb_light_point lamp = plumb_room_light_at(&plan().rooms[1], 1);
    EXPECT_FLOATS(&lamp.position, 5, 2, 0.5);
    cr_expect(lamp.energy == 1.6f && lamp.range == 5 && lamp.attenuation == 2);
    cr_expect(lamp.color.x == 1 && lamp.color.z < 0.7f, "the lamp is warm");
}

Test(plan, stairs_and_rooms_with_no_sconce_borrow_0_3_of_the_nearest_lamp)
{
    add_sconce(0);
    add_sconce(2);
    add_sconce(7);
    house.rooms.items[2].use = PLUMB_USE_STAIR;
    const plumb_room_light *rooms = plan().rooms;
    // A stair lends nothing. Room 3 is 12 m from room 0 and a storey from room 7; room 4 the
    // reverse.
    static const int lenders[][2] = {{1, 0}, {3, 7}, {4, 0}, {5, 7}, {6, 7}};
    for (size_t i = 0; i < PLUMB_COUNT(lenders); i++) {
        const plumb_room_light *room = &rooms[lenders[i][0]];
        cr_expect(room->source == PLUMB_BY_BORROWING && room->lender == lenders[i][1], "%zu", i);
        EXPECT_FLOATS(&room->night.energy, 0.48);
    }
    cr_expect_eq(rooms[2].source, PLUMB_BY_BORROWING);
    EXPECT_FLOATS(&rooms[2].night.energy, 0.48);
}

Test(plan, with_no_lamp_to_borrow_or_in_a_dead_house_there_is_only_the_moon)
{
    for (int dead = 0; dead < 2; dead++) {
        const plumb_light_plan made = plan();
        cr_expect_eq(made.lamps_lit, dead ? 0 : 1);
        for (int room = 0; room < 8; room++) {
            const plumb_light_point night = made.rooms[room].night;
            cr_expect(made.rooms[room].source == PLUMB_BY_MOON && !made.rooms[room].lit);
            cr_expect(night.energy == 0.2f && night.color.z > night.color.x);
            add_sconce(room);
        }
        house.state = PLUMB_DEAD;
    }
}

Test(plan, lamps_dim_by_the_share_that_is_lit_but_never_below_the_moon)
{
    for (int room = 0; room < 8; room++) {
        add_sconce(room);
    }
    static const double shares[] = {1, 0.8, 0.5, 0};
    for (house.state = PLUMB_PEAK; house.state <= PLUMB_DEAD; house.state++) {
        int all_lit = 0;
        for (house.seed = 0; house.seed < 200; house.seed++) {
            const plumb_room_light *rooms = plan().rooms;
            int lit = 0;
            for (int room = 0; room < 8; room++) {
                lit += rooms[room].lit;
            }
            for (int room = 0; room < 8; room++) {
                const double lamp = 1.6 * lit / 8 * (rooms[room].lit ? 1 : 0.3);
                cr_assert_float_eq(rooms[room].night.energy, fmax(lamp, 0.2), 1e-6);
            }
            all_lit += lit;
        }
        cr_expect_float_eq(all_lit / 1600.0, shares[house.state], 0.04);
    }
}

Test(plan, light_passes_a_missing_wall_and_not_a_doorway)
{
    add_windows(0, 6);
    join(1, 0, PLUMB_MISSING_WALL);
    join(1, 2, PLUMB_MISSING_WALL);
    join(2, 3, PLUMB_DOORWAY);
    add_sconce(0);
    add_sconce(3);
    const plumb_room_light *rooms = plan().rooms;
    for (int room = 0; room < 4; room++) {
        EXPECT_FLOATS(&rooms[room].window_share, room < 3 ? 0.5 : 0.4);
    }
    cr_expect_eq(rooms[2].lender, 0, "though room 3 is nearer");
}

Test(plan, dusk_blends_the_two)
{
    add_sconce(0);
    const plumb_light_point dusk = plumb_room_light_at(&plan().rooms[0], plumb_darkness(18.5f));
    EXPECT_FLOATS(&dusk.energy, (0.28 + 1.6) / 2);
    EXPECT_FLOATS(&dusk.attenuation, 1.5);
    EXPECT_FLOATS(&dusk.position, 1.5, (1.625 + 2) / 2, 1.25);
}

Test(clock, the_sun_goes_from_x_over_the_front_and_the_moon_has_the_night)
{
    EXPECT_FLOATS(((plumb_vec3[]){plumb_heavens_at(12).towards}), 0, 0.8, 0.6);
    cr_expect_gt(plumb_heavens_at(6).towards.x, 0.9f);
    cr_expect_lt(plumb_heavens_at(18).towards.x, -0.9f);
    cr_expect(plumb_heavens_at(0).is_moon && !plumb_heavens_at(12).is_moon);
    static const float hours[][2] = {{0, 1},  {4.5f, 1},  {5.5f, 0.5f},  {6.5f, 0},
                                     {12, 0}, {17.5f, 0}, {18.5f, 0.5f}, {19.5f, 1}};
    for (size_t i = 0; i < PLUMB_COUNT(hours); i++) {
        cr_expect_eq(plumb_darkness(hours[i][0]), hours[i][1], "at %g", hours[i][0]);
    }
}

static float apart(plumb_vec3 a, float a_times, plumb_vec3 b, float b_times)
{
    return plumb_vec3_length(
        plumb_vec3_sub(plumb_vec3_scale(a, a_times), plumb_vec3_scale(b, b_times)));
}

Test(clock, nothing_jumps_from_one_minute_to_the_next_or_at_midnight)
{
    plumb_heavens last = plumb_heavens_at(24);
    for (int minute = 0; minute <= 24 * 60; minute++) {
        const plumb_heavens now = plumb_heavens_at((float)minute / 60);
        cr_assert_lt(apart(now.towards, now.energy, last.towards, last.energy), 0.03f, "%d",
                     minute);
        cr_assert_lt(apart(now.horizon, 1, last.horizon, 1), 0.02f, "%d", minute);
        cr_assert_lt(apart(now.ambient, now.ambient_energy, last.ambient, last.ambient_energy),
                     0.01f);
        cr_assert(now.towards.y > 0.1f && now.ambient_energy > 0.07f);
        last = now;
    }
}
