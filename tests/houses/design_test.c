#include "generator/generator.h"
#include "sites.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

enum {
    SEEDS = 150,
};

#define EACH(type, item, list)                                                                     \
    for (const __typeof__(type) *(item) = (list).items; (item) < (list).items + (list).count;      \
         (item)++)

static bool boxes_overlap(plumb_vec3 low, plumb_vec3 high, plumb_vec3 low2, plumb_vec3 high2)
{
    return low.x < high2.x && low2.x < high.x && low.y < high2.y && low2.y < high.y &&
           low.z < high2.z && low2.z < high.z;
}

static bool is_structure(const plumb_piece *piece)
{
    return piece->kind == &plumb_lining_piece || piece->kind == &plumb_facade_piece ||
           piece->kind == &plumb_gable_piece || piece->kind == &plumb_gable_lining_piece ||
           piece->kind == &plumb_floor_piece || piece->kind == &plumb_ceiling_piece ||
           piece->kind == &plumb_trim_piece || piece->kind == &plumb_railing_piece;
}

static const plumb_piece *blocker_at(const plumb_building *building, plumb_vec3 point)
{
    EACH(plumb_piece, piece, building->pieces)
    {
        if (is_structure(piece) && is_solid_at(piece, point)) {
            return piece;
        }
    }
    return NULL;
}

Test(design, every_room_is_reached_from_the_street_and_no_two_overlap)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const plumb_building building = designed(seed, PLUMB_PEAK);
        uint64_t reached = 1; // bit 0 is outdoors
        for (size_t round = 0; round < building.rooms.count; round++) {
            EACH(plumb_opening, way, building.openings)
            {
                const uint64_t both = 1ULL << (way->rooms[0] + 1) | 1ULL << (way->rooms[1] + 1);
                reached |= way->kind != PLUMB_WINDOW && reached & both ? both : 0;
            }
        }
        cr_assert_eq(reached, (2ULL << building.rooms.count) - 1, "seed %u", seed);
        EACH(plumb_room, a, building.rooms)
        {
            for (const plumb_room *b = building.rooms.items; b < a; b++) {
                cr_assert_not(boxes_overlap(a->low, a->high, b->low, b->high), "seed %u", seed);
            }
        }
    }
}

// Near each corner of the hole, in both leaves of the wall, and just inside the room.
static void expect_clear(const plumb_building *building, const plumb_opening *hole)
{
    const bool along_x = hole->high.x - hole->low.x > hole->high.z - hole->low.z;
    const plumb_vec3 inset =
        along_x ? (plumb_vec3){0.01f, 0.01f, 0.03f} : (plumb_vec3){0.03f, 0.01f, 0.01f};
    const plumb_vec3 low = plumb_vec3_add(hole->low, inset),
                     high = plumb_vec3_sub(hole->high, inset);
    for (int i = 0; i < 8; i++) {
        const plumb_piece *blocker =
            blocker_at(building, (plumb_vec3){i & 1 ? low.x : high.x, i & 2 ? low.y : high.y,
                                              i & 4 ? low.z : high.z});
        cr_assert_null(blocker, "seed %u: a %s is in a hole", building->seed,
                       blocker ? blocker->kind->name : "");
    }
    const plumb_room *room = &building->rooms.items[hole->rooms[0]];
    cr_assert(along_x ? hole->low.x > room->low.x && hole->high.x < room->high.x
                      : hole->low.z > room->low.z && hole->high.z < room->high.z,
              "seed %u", building->seed);
}

Test(design, doors_and_windows_go_right_through_their_walls_with_a_frame_each)
{
    for (uint32_t seed = 0; seed < SEEDS / 3; seed++) {
        const plumb_building building = designed(seed, PLUMB_PEAK);
        size_t counts[2] = {0};
        EACH(plumb_opening, hole, building.openings)
        {
            if (hole->kind <= PLUMB_WINDOW) {
                expect_clear(&building, hole);
                counts[hole->kind]++;
            }
            for (const plumb_opening *other = building.openings.items; other < hole; other++) {
                cr_assert_not(boxes_overlap(hole->low, hole->high, other->low, other->high),
                              "seed %u", seed);
            }
        }
        cr_expect_eq(counts[PLUMB_DOORWAY], count_pieces(&building, &plumb_door_frame_piece));
        cr_expect_eq(counts[PLUMB_WINDOW], count_pieces(&building, &plumb_window_frame_piece));
        cr_expect_eq(counts[PLUMB_WINDOW], count_pieces(&building, &plumb_pane_piece));
    }
}

static bool is_gable(const plumb_piece *piece)
{
    return piece->kind == &plumb_gable_piece || piece->kind == &plumb_gable_lining_piece;
}

// From 0.75 m before the first step to 0.75 m past the last, with 2 m of headroom.
static void climb(const plumb_building *building, const plumb_piece *flight)
{
    const plumb_vec3 size = flight->form.size;
    for (int step = -3; step < 18; step++) {
        const float rise = size.y * fminf(fmaxf((float)(step + 1) / 15, 0), 1);
        const plumb_vec3 tread = plumb_vec3_add(
            flight->position, (plumb_vec3){0, rise, 0.5f * size.z - 0.25f * ((float)step + 0.5f)});
        for (int i = 1; i <= 20; i++) {
            const plumb_piece *blocker =
                blocker_at(building, (plumb_vec3){tread.x, tread.y + 0.1f * (float)i, tread.z});
            cr_assert(!blocker || is_gable(blocker), "seed %u, step %d", building->seed, step);
        }
        if (step < 0 || step >= 15) {
            const plumb_piece *under =
                blocker_at(building, (plumb_vec3){tread.x, tread.y - 0.01f, tread.z});
            cr_assert(under && under->kind == &plumb_floor_piece, "seed %u", building->seed);
        }
    }
}

Test(design, a_flight_that_can_be_climbed_joins_each_storey_to_the_next)
{
    for (uint32_t seed = 0; seed < SEEDS / 5; seed++) {
        const plumb_building building = designed(seed, PLUMB_PEAK);
        int storey = 0;
        EACH(plumb_piece, piece, building.pieces)
        {
            if (piece->kind == &plumb_flight_piece) {
                cr_assert_eq(piece->position.y, 3.0f * (float)storey++);
                climb(&building, piece);
            }
        }
        cr_expect_eq(storey, building.storeys - 1);
    }
}

Test(design, walls_and_floors_keep_to_the_grid)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const plumb_building building = designed(seed, PLUMB_PEAK);
        const plumb_vec3 corner = building.rooms.items[0].low;
        EACH(plumb_room, room, building.rooms)
        {
            if (room->use != PLUMB_USE_WORKSHOP) {
                cr_assert_eq(fmodf(room->low.x - corner.x, PLUMB_GRID), 0, "seed %u", seed);
                cr_assert_eq(fmodf(room->low.z - corner.z, PLUMB_GRID), 0, "seed %u", seed);
            }
        }
    }
}

static uint32_t fingerprint(const plumb_building *building)
{
    uint32_t hash = 0;
    EACH(plumb_piece, piece, building->pieces)
    {
        const plumb_vec3 at = piece->position;
        hash = plumb_hash(hash, (uint32_t)(int32_t)(64 * (at.x + 31 * at.y + 997 * at.z)));
        hash = plumb_hash(hash, piece->finish ? (uint32_t)strlen(piece->finish->name) : 0);
    }
    return hash;
}

Test(design, seeds_differ_and_kinds_keep_their_proportions)
{
    uint32_t prints[60];
    int repeats = 0;
    for (uint32_t seed = 0; seed < PLUMB_COUNT(prints); seed++) {
        const plumb_building building = designed(seed, PLUMB_PEAK),
                             again = designed(seed, PLUMB_PEAK);
        prints[seed] = fingerprint(&building);
        cr_expect_eq(prints[seed], fingerprint(&again));
        bool seen = false;
        for (uint32_t i = 0; i < seed; i++) {
            seen |= prints[i] == prints[seed];
        }
        repeats += seen;
        cr_expect_eq(building.kind == PLUMB_WORKS, building.size.x >= 16);
        cr_expect(building.kind != PLUMB_TOWER || building.size.y > 1.6f * building.size.x);
    }
    cr_expect_leq(repeats, 6);
}

Test(design, a_ruin_loses_panes_covers_and_doors_but_keeps_its_rooms)
{
    size_t panes[4] = {0}, covers[4] = {0};
    for (uint32_t seed = 0; seed < 30; seed++) {
        const plumb_building peak = designed(seed, PLUMB_PEAK);
        for (plumb_state state = PLUMB_PEAK; state <= PLUMB_DEAD; state++) {
            const plumb_building building = designed(seed, state);
            cr_assert_eq(building.rooms.count, peak.rooms.count);
            for (size_t i = 0; i < peak.rooms.count; i++) {
                const plumb_room *room = &building.rooms.items[i], *same = &peak.rooms.items[i];
                cr_expect_arr_eq(room, same, offsetof(plumb_room, unbuilt)); // padding follows it
                cr_expect_eq(room->unbuilt, same->unbuilt);
            }
            cr_expect_eq(count_pieces(&building, &plumb_flight_piece), (size_t)peak.storeys - 1);
            panes[state] += count_pieces(&building, &plumb_pane_piece);
            covers[state] += count_pieces(&building, &plumb_cover_piece);
        }
    }
    cr_expect(panes[1] == panes[0] && panes[2] < panes[1] && 3 * panes[3] < panes[0]);
    cr_expect(covers[1] == covers[0] && covers[2] < covers[1] && 5 * covers[3] < 3 * covers[0]);
}

// ---- Streets

static const plumb_world *world_of(const char *text)
{
    return plumb_shot_generated(load_shot(text, NULL), &plumb_world_generator);
}

Test(street, has_its_count_of_buildings_of_every_kind_and_state_apart_and_off_the_road)
{
    const plumb_world *world = world_of("{'buildings': [{'kind': 'street', 'count': 45}]}");
    cr_assert_eq(world->buildings.count, 45);
    unsigned kinds = 0, states = 0;
    EACH(plumb_building, a, world->buildings)
    {
        kinds |= 1U << a->kind;
        states |= 1U << a->state;
        const float from_road = a->position.z - 38 * roundf(a->position.z / 38);
        cr_expect_gt(fabsf(from_road) - 0.5f * a->size.z, 4.25f);
        cr_expect_lt(plumb_turn((plumb_vec3){0, 0, 1}, a->yaw).z * from_road, 0, "it faces away");
        for (const plumb_building *b = world->buildings.items; b < a; b++) {
            const plumb_vec3 apart = plumb_vec3_sub(a->position, b->position);
            cr_expect(2 * fabsf(apart.x) > a->size.x + b->size.x ||
                      2 * fabsf(apart.z) > a->size.z + b->size.z);
        }
    }
    cr_expect(kinds == 7 && states == 15);
}

Test(street, passes_on_what_its_entry_says)
{
    const plumb_world *world =
        world_of("{'buildings': [{'kind': 'Street', 'count': 1, 'state': 'dead', 'room': 'attic', "
                 "'name': 'row', 'position': [100, 2, 0], 'yaw': 90, "
                 "'colors': {'rug': ['#102030']}, 'params': {'wear': 0.5}}]}");
    const plumb_building *only = world->buildings.items;
    cr_expect(only->state == PLUMB_DEAD && only->look == PLUMB_LOOK_ATTIC && only->yaw == 90);
    cr_expect(only->position.x < 95 && only->position.y == 2 && only->position.z == 0);
    cr_expect_str_eq(only->name, "row-0");
    cr_expect(json_object_get(only->colors, "rug") && json_object_get(only->params, "wear"));
}

Test(street, a_far_building_keeps_its_shell_alone)
{
    const plumb_building house = designed(3, PLUMB_PEAK);
    const plumb_building near = plumb_seen_from_street(&house, (plumb_vec3){0, 0, 49});
    const plumb_building far = plumb_seen_from_street(&house, (plumb_vec3){0, 0, 51});
    cr_expect_eq(near.pieces.count, house.pieces.count);
    cr_expect_eq(count_pieces(&far, &plumb_lining_piece) + count_pieces(&far, &plumb_flight_piece),
                 0);
    const plumb_piece_kind *const kept[] = {&plumb_facade_piece, &plumb_pane_piece,
                                            &plumb_cover_piece, &plumb_window_frame_piece,
                                            &plumb_gable_piece};
    for (size_t i = 0; i < PLUMB_COUNT(kept); i++) {
        cr_expect_eq(count_pieces(&far, kept[i]), count_pieces(&house, kept[i]));
    }
}

Test(street, bad_entries_are_refused_with_their_place)
{
    expect_refusal("{'buildings': [{'kind': 'stret'}]}", NULL, "street");
    expect_refusal("{'buildings': [{'kind': 'street', 'count': 0}]}", NULL, "buildings.0.count");
    expect_refusal("{'buildings': [{'kind': 'street', 'count': 2001}]}", NULL, "2000");
    expect_refusal(
        "{'buildings': [{'kind': 'street', 'count': 2}, {'kind': 'street', 'count': 1999}]}", NULL,
        "at most 2000 buildings");
    expect_refusal("{'buildings': [{'position': [0, 0, 3e38]}]}", NULL, "buildings.0.position.2");
    expect_refusal("{'buildings': [{'count': 2}]}", NULL, "only a street has a count");
    expect_refusal("{'buildings': [{'state': 'ruined'}]}", NULL, "decayed");
    expect_refusal("{'buildings': [{},\n{'params': {'waer': 1}}]}", NULL,
                   ":2: buildings.1.params.waer: unknown parameter");
    expect_refusal("{'buildings': [{'kind': 'street', 'params': {'wear': 'much'}}]}", NULL,
                   "buildings.0.params.wear: expected a number");
}
