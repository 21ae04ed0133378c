// The second phase, and the scenes that use it.
#include "checks.h"
#include "city/build.h"
#include "city/city.h"
#include "furniture/furniture.h"
#include "generator/generator.h"
#include "support/effort.h"
#include "support/furnishing.h"
#include "support/shots.h"

#include <criterion/criterion.h>

enum {
    FURNISHED = 2000,
};

static plumb_arena arena, plan_arena;

static void free_arenas(void)
{
    plumb_arena_free(&arena);
    plumb_arena_free(&plan_arena);
}

TestSuite(storeys, .fini = free_arenas);

static plumb_building built(const plumb_plan *plan, int first, int last)
{
    plumb_building building = {.arena = &arena, .name = "test"};
    plumb_adopt_plan(&building, plan);
    for (int storey = first; storey <= last; storey++) {
        plumb_build_storey(&building, plan, storey);
        plumb_furnish_storey(&building, storey);
    }
    cr_assert(!building.out_of_memory);
    return building;
}

// In turn the ground floor, one with a walkway, and each end of the flight between the parts.
static int telling_storey(const plumb_plan *plan, int turn)
{
    const int storeys[] = {0, plan->walkways[1].first_storey, plan->parts->storeys - 1,
                           plan->parts->storeys + plan->part_count - 2};
    return storeys[turn % 4];
}

static const char *content_fault(const plumb_building *building)
{
    for (int i = 0; i < (int)building->rooms.count; i++) {
        const plumb_room_use use = building->rooms.items[i].use;
        const int beds =
            count_in_room(building, i, "bed") + count_in_room(building, i, "single_bed");
        const int tubs =
            count_in_room(building, i, "tub") + count_in_room(building, i, "shower_tub");
        const bool washes = use == PLUMB_USE_BATHROOM || use == PLUMB_USE_RESTROOM;
        if (beds != (use == PLUMB_USE_BEDROOM) + 2 * (use == PLUMB_USE_TWIN_BEDROOM) ||
            tubs != (use == PLUMB_USE_BATHROOM) ||
            (count_in_room(building, i, "toilet") > 0) != washes ||
            count_in_room(building, i, "tv") != count_in_room(building, i, "tv_table") ||
            (use == PLUMB_USE_LIFT && !count_in_room(building, i, "lift_buttons")) ||
            (use == PLUMB_USE_OFFICE && !count_in_room(building, i, "cubicle"))) {
            return plumb_arena_format(&arena, "room %d, a %s, lacks something", i,
                                      plumb_room_use_names[use]);
        }
    }
    return NULL;
}

Test(storeys, furnished_storeys_can_be_walked_and_nothing_overlaps)
{
    const plumb_plan *plans = plumb_plan_city(&plan_arena, 5, FURNISHED);
    cr_assert_not_null(plans);
    for (int i = 0; i < FURNISHED / SWEEP_THINNING; i++) {
        const int storey = telling_storey(&plans[i], i);
        const plumb_building building = built(&plans[i], storey, storey);
        const char *fault = walking_fault(&building, storey);
        fault = fault ? fault : furnishing_fault(&building);
        fault = fault ? fault : content_fault(&building);
        cr_expect_null(fault, "building %d, storey %d: %s", i, storey, fault);
        plumb_arena_reset(&arena);
    }
}

Test(storeys, the_walker_finds_a_planted_blockage)
{
    const plumb_plan plan = plumb_plan_one(1, PLUMB_HOTEL);
    plumb_building building = built(&plan, 1, 1);
    const plumb_opening *door = building.openings.items;
    while (door->kind != PLUMB_DOORWAY) {
        door++;
    }
    plumb_piece closet = plumb_furniture_piece(&building, plumb_furniture_kind("closet"), 0);
    closet.position = (plumb_vec3){0.5f * (door->low.x + door->high.x), 3, door->high.z + 0.4f};
    closet.room = door->rooms[0];
    closet.storey = 1;
    plumb_add_piece(&building, closet);
    cr_expect_not_null(walking_fault(&building, 1));
    cr_expect_not_null(furnishing_fault(&building));
}

// From the door to the other half, the walker has a deck and nothing in its way.
static bool walkway_is_passable(const plumb_building *building, const plumb_plan *plan, int row,
                                int storey)
{
    const float x = (float)(2 * plan->walkways[row].bay + 1 - plan->bays), y = 3 * (float)storey;
    const float start = (float)plan->half_depth + 0.3f;
    const float end = (float)plan->half_depth + plan->walkways[row].length;
    const float z0 = row ? -end : start, z1 = row ? -start : end;
    bool deck = false, barred = false;
    for (size_t i = 0; i < building->pieces.count; i++) {
        plumb_vec3 low, high;
        plumb_piece_bounds(&building->pieces.items[i], &low, &high);
        deck |=
            high.y == y && low.x < x - 0.35f && high.x > x + 0.35f && low.z <= z0 && high.z >= z1;
        barred |= high.y > y && low.y < y + 1.8f && low.x < x + 0.35f && high.x > x - 0.35f &&
                  low.z < z1 && high.z > z0;
    }
    return deck && !barred;
}

Test(storeys, the_walker_can_cross_every_walkway)
{
    const plumb_plan *plans = plumb_plan_city(&plan_arena, 6, 2000);
    cr_assert_not_null(plans);
    int crossed = 0;
    for (int i = 0; i < 2 * 2000; i++) {
        const plumb_plan *plan = &plans[i / 2];
        const plumb_walkway *walkway = &plan->walkways[i % 2];
        plumb_building building = built(plan, 1, 0);
        plumb_build_outside(&building, plan);
        for (int up = 0; up < walkway->storeys; up++) {
            if (!walkway_is_passable(&building, plan, i % 2, walkway->first_storey + up)) {
                cr_assert_fail("building %d", i / 2);
            }
            crossed++;
        }
        plumb_arena_reset(&arena);
    }
    cr_expect_gt(crossed, 1000);
}

static bool same_point(plumb_vec3 a, plumb_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static const plumb_piece *next_on(const plumb_building *building, int storey, size_t *at)
{
    while (*at < building->pieces.count && building->pieces.items[*at].storey != storey) {
        ++*at;
    }
    return *at < building->pieces.count ? &building->pieces.items[(*at)++] : NULL;
}

Test(storeys, a_storey_is_the_same_whichever_others_are_built)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        const plumb_plan plan = plumb_plan_one(seed, PLUMB_OFFICE + seed % 4);
        const int storey = plan.parts->storeys + plan.part_count - 2;
        const plumb_building alone = built(&plan, storey, storey);
        const plumb_building stacked = built(&plan, storey - 1, storey);
        size_t i = 0, j = 0;
        const plumb_piece *a = next_on(&alone, storey, &i), *b = next_on(&stacked, storey, &j);
        while (a && b && a->kind == b->kind && a->form.variant == b->form.variant &&
               a->yaw == b->yaw && same_point(a->position, b->position) &&
               same_point(a->form.size, b->form.size)) {
            a = next_on(&alone, storey, &i);
            b = next_on(&stacked, storey, &j);
        }
        cr_expect(!a && !b && j > i, "seed %u", seed);
    }
}

static const plumb_piece *next_pane(const plumb_building *building, size_t *at)
{
    while (*at < building->pieces.count) {
        const plumb_piece *piece = &building->pieces.items[(*at)++];
        if (piece->kind == &plumb_pane_piece) {
            return piece;
        }
    }
    return NULL;
}

Test(storeys, a_shell_has_the_real_windows_and_bathrooms_have_glass_block)
{
    const plumb_plan plan = plumb_plan_one(1, PLUMB_APARTMENT);
    const plumb_building real = built(&plan, 1, 1);
    plumb_building shell = built(&plan, 1, 0);
    plumb_build_shell(&shell, &plan, 1);
    size_t i = 0, j = 0;
    int blocks = 0;
    for (const plumb_piece *a = next_pane(&real, &i); a; a = next_pane(&real, &i)) {
        const plumb_piece *b = next_pane(&shell, &j);
        cr_assert_not_null(b);
        const plumb_vec3 apart = plumb_turn(plumb_vec3_sub(b->position, a->position), -a->yaw);
        const bool block = real.rooms.items[a->room].use == PLUMB_USE_BATHROOM;
        cr_expect(apart.x == 0 && apart.y == 0 && a->color.x == b->color.x &&
                  block == (a->finish == &plumb_glass_block_finish) &&
                  block == (b->finish == &plumb_glass_block_finish));
        blocks += block;
    }
    cr_expect(blocks > 0 && !next_pane(&shell, &j));
}

// One front, from 40 m where it is pieces and from 60 m where it is the facade shader.
static const plumb_image *front_at_night(int distance)
{
    const plumb_plan *plan = plumb_plan_city(&plan_arena, 0, 1);
    cr_assert_not_null(plan);
    return render_shot(load_shot(
        plumb_arena_format(&arena,
                           "{'size': [160, 90], 'clock': 23, 'buildings': [{'kind': 'city', "
                           "'count': 1}], 'camera': {'ortho_size': 9, "
                           "'position': [%d, 7.5, %d]}}",
                           (int)plan->x, (int)plan->z + plan->half_depth + distance),
        NULL));
}

Test(storeys, far_windows_glow_where_near_ones_do)
{
    enum {
        PIXELS = 160 * 90,
    };
    static bool near[PIXELS];
    const uint8_t *pixels = front_at_night(40)->pixels;
    for (size_t i = 0; i < PIXELS; i++) {
        near[i] = pixels[4 * i] > 150;
    }
    pixels = front_at_night(60)->pixels;
    int lit = 0, differing = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        lit += near[i];
        differing += near[i] != (pixels[4 * i] > 150);
    }
    // Only edges and glazing bars may differ.
    cr_expect(lit > PIXELS / 10 && differing < lit / 5, "%d of %d", differing, lit);
}

static const plumb_world *world_of(const char *scene)
{
    return plumb_shot_generated(load_shot(scene, NULL), &plumb_world_generator);
}

static int use_at_camera(const plumb_world *world, int storey)
{
    for (size_t i = 0; i < world->buildings.count; i++) {
        const plumb_building *building = &world->buildings.items[i];
        const int room = plumb_room_holding(
            building, plumb_building_from_world(building, world->viewpoint.position));
        if (room != PLUMB_OUTDOORS && building->rooms.items[room].storey == storey) {
            return (int)building->rooms.items[room].use;
        }
    }
    return -1;
}

Test(storeys, a_visit_stands_in_the_room_asked_for)
{
    const plumb_world *world =
        world_of("{'buildings': [{'kind': 'city', 'count': 18000, 'yaw': 30}], 'visit': "
                 "{'building': 'apartment', 'storey': 2, 'place': 'kitchen', 'index': 400}}");
    cr_expect_eq(use_at_camera(world, 2), PLUMB_USE_KITCHEN);
    cr_expect(world->buildings.count < 30);
    world = world_of("{'buildings': [{'kind': 'hotel'}], 'camera': {'position': [0, 0, 99]}, "
                     "'visit': {'number': 304, 'place': 'bathroom'}}");
    cr_expect_eq(use_at_camera(world, 2), PLUMB_USE_BATHROOM);
    cr_expect(world->viewpoint.position.z < 0);
    world = world_of("{'buildings': [{'kind': 'house'}], 'visit': {'place': 'parlour'}}");
    cr_expect_eq(use_at_camera(world, 0), PLUMB_USE_PARLOUR);
}

Test(storeys, a_visit_with_no_place_suits_the_building_that_it_names)
{
    const char *scene = "{'buildings': [{'kind': 'city', 'count': 1}, {'kind': 'house', "
                        "'position': [300, 0, 0]}], 'visit': {'building': 'city'}}";
    cr_expect_eq(use_at_camera(world_of(scene), 0), PLUMB_USE_HALLWAY);
    const plumb_world *world = plumb_shot_generated(
        load_shot(scene, WITH_SETS("visit.building=house")), &plumb_world_generator);
    cr_expect_eq(use_at_camera(world, 0), (int)world->buildings.items->rooms.items->use);
}

static uint64_t map_hash(const char *buildings, const char *keys)
{
    const plumb_image *map = render_shot(load_shot(
        plumb_arena_format(&arena, "{'size': [160, 90], 'buildings': [{%s}], %s}", buildings, keys),
        NULL));
    uint64_t hash = 0;
    for (size_t i = 0; i < (size_t)4 * 160 * 90; i++) {
        hash = 31 * hash + ((const uint8_t *)map->pixels)[i];
    }
    return hash;
}

Test(storeys, the_map_is_of_the_storey_visited)
{
    // One piece of hallway for each pair of units, and one for the core.
    const int pieces = plumb_plan_one(0, PLUMB_HOTEL).parts->unit_count / 2 + 1;
    const uint64_t visited =
        map_hash("'kind': 'hotel'",
                 plumb_arena_format(&arena, "'visit': {'index': %d}, 'overhead': true", pieces));
    cr_expect_eq(visited, map_hash("'kind': 'hotel'", "'overhead': {'storey': 1}"));
    cr_expect_neq(visited, map_hash("'kind': 'hotel'", "'overhead': {'storey': 0}"));
}

Test(storeys, the_map_of_a_house_far_from_the_camera_has_its_furniture)
{
    const char *keys = "'camera': {'position': [0, 2, 900]}, 'overhead': {'building': 'street0-9'}";
    const uint64_t usual = map_hash("'kind': 'street', 'count': 10", keys);
    cr_expect_eq(usual, map_hash("'kind': 'street', 'count': 10, 'furniture': 'always'", keys));
    cr_expect_neq(usual, map_hash("'kind': 'street', 'count': 10, 'furniture': 'never'", keys));
}

Test(storeys, mistakes_are_named)
{
    expect_refusal("{'buildings': [{'kind': 'hotel'}], 'visit': {'place': 'street', 'storey': 3}}",
                   NULL, "no such place");
    expect_refusal("{'buildings': [{'kind': 'hotel', 'furniture': 'always'}]}", NULL,
                   "only near the camera");
    expect_refusal("{'buildings': [{'kind': 'office'}], 'visit': {'place': 'kitchen'}}", NULL,
                   "no such place");
    expect_refusal("{'buildings': [{'kind': 'city'}], 'overhead': {'building': 'city0-54'}}", NULL,
                   "no building has the name or kind \"city0-54\"");
    expect_refusal("{'buildings': [{'kind': 'city', 'count': 60000}, "
                   "{'kind': 'city', 'count': 60000}]}",
                   NULL, "at most 100000");
    expect_refusal("{'buildings': [{'kind': 'hotel', 'peek': 1}]}", NULL, "\"overhead\"");
}

// The map's middle row runs along the hallway, and its scale follows from the building's size.
Test(storeys, the_map_has_white_walls_and_a_gap_for_each_door)
{
    const plumb_shot *shot = load_shot("{'size': [1600, 600], 'buildings': [{'kind': 'office', "
                                       "'furniture': 'never'}], 'overhead': {'storey': 1}}",
                                       NULL);
    const plumb_plan plan = plumb_plan_one(0, PLUMB_OFFICE);
    const float pixels_per_metre = 600 / (2 * (float)plan.half_depth + 6.5f);
    const size_t row = 300 + (size_t)(PLUMB_HALF_HALLWAY * pixels_per_metre);
    const uint8_t *pixels = (const uint8_t *)render_shot(shot)->pixels + row * 4 * 1600;
    int stretches = 0;
    for (size_t x = 1; x < 1240; x++) {
        stretches += pixels[4 * x] == 255 && pixels[4 * (x - 1)] != 255;
    }
    // The front row's units, and the lobby.
    cr_expect_eq(stretches - 1, plan.parts->unit_count / 2 + 1);
}
