#include "furniture/catalogue.h"
#include "furniture/walker.h"
#include "house/house.h"
#include "kit/catalog.h"
#include "scene/keys.h"
#include "support/effort.h"
#include "support/furnishing.h"

#include <criterion/criterion.h>
#include <string.h>

static plumb_arena arena;

static void free_arena(void)
{
    plumb_arena_free(&arena);
}

TestSuite(rooms, .fini = free_arena);

static plumb_building designed(plumb_building_kind kind, uint32_t seed, plumb_state state)
{
    plumb_building building = {.arena = &arena, .kind = kind, .seed = seed, .state = state};
    plumb_design_house(&building);
    return building;
}

static plumb_building furnished(plumb_building_kind kind, uint32_t seed, plumb_state state)
{
    plumb_building building = designed(kind, seed, state);
    for (int storey = 0; storey < building.storeys; storey++) {
        plumb_furnish_storey(&building, storey);
    }
    cr_assert_not(building.out_of_memory);
    return building;
}

// A modern room with a door in its front wall.
static plumb_building one_room(plumb_room_use use, uint32_t seed, float width, float depth)
{
    plumb_building building = {.arena = &arena, .kind = PLUMB_HOTEL, .seed = seed, .storeys = 1};
    const plumb_vec3 low = {20 * plumb_random(seed, 1) - 10, 0, 20 * plumb_random(seed, 2) - 10};
    const plumb_vec3 high = plumb_vec3_add(low, (plumb_vec3){width, 2.6f, depth});
    const float door = low.x + 0.1f + (width - 1.1f) * plumb_random(seed, 3);
    plumb_add_room(&building, (plumb_room){.use = use, .low = low, .high = high});
    plumb_add_opening(&building, (plumb_opening){PLUMB_DOORWAY,
                                                 {0, PLUMB_OUTDOORS},
                                                 {door, 0, high.z},
                                                 {door + 0.9f, 2.05f, high.z + 0.12f}});
    return building;
}

// In the middle of a wall: 0 is the back, 1 the left and 2 the right.
static void open_wall(plumb_building *building, plumb_opening_kind kind, int wall, float length)
{
    const plumb_room *room = building->rooms.items;
    plumb_vec3 middle = plumb_vec3_scale(plumb_vec3_add(room->low, room->high), 0.5f);
    const float sides[] = {room->low.z - 0.05f, room->low.x - 0.05f, room->high.x + 0.05f};
    *(wall ? &middle.x : &middle.z) = sides[wall];
    const plumb_vec3 half = {wall ? 0.05f : length / 2, kind == PLUMB_WINDOW ? 0.5f : 1.3f,
                             wall ? length / 2 : 0.05f};
    plumb_add_opening(building, (plumb_opening){kind,
                                                {0, PLUMB_OUTDOORS},
                                                plumb_vec3_sub(middle, half),
                                                plumb_vec3_add(middle, half)});
}

static void require_sound(const plumb_building *building)
{
    const char *fault = furnishing_fault(building);
    if (fault) {
        cr_assert_fail("%s", fault);
    }
}

static bool has_any(const plumb_building *building, int room, const char *const *kinds)
{
    bool found = false;
    for (; *kinds && !found; kinds++) {
        found = count_in_room(building, room, *kinds) > 0;
    }
    return found;
}

#define HAS(building, room, ...) has_any(building, room, (const char *const[]){__VA_ARGS__, NULL})

static bool is_under_the_slopes(const plumb_building *building, int room)
{
    const float eaves = building->rooms.items[room].low.y + PLUMB_KNEE_HEIGHT;
    bool all = true;
    for (size_t i = 0; i < building->pieces.count; i++) {
        const plumb_piece *piece = &building->pieces.items[i];
        all &= piece->room != room || piece->position.y + piece->form.size.y < eaves ||
               !plumb_model_of(piece->kind);
    }
    return all;
}

static bool suits_its_use(const plumb_building *b, int room)
{
    switch (b->rooms.items[room].use) {
    case PLUMB_USE_PARLOUR:
        return HAS(b, room, "fireplace");
    case PLUMB_USE_KITCHEN:
        return HAS(b, room, "range", "stove") && HAS(b, room, "kitchen_sink") &&
               HAS(b, room, "table", "tall_table") && HAS(b, room, "chair", "stool");
    case PLUMB_USE_BEDROOM:
        return count_in_room(b, room, "bed") + count_in_room(b, room, "quilted_bed") +
                   count_in_room(b, room, "single_bed") ==
               1;
    case PLUMB_USE_BATHROOM:
        return HAS(b, room, "toilet") && HAS(b, room, "sink") && HAS(b, room, "tub", "shower_tub");
    case PLUMB_USE_RESTROOM:
        return HAS(b, room, "toilet") && HAS(b, room, "sink") && !HAS(b, room, "tub", "shower_tub");
    case PLUMB_USE_STUDY:
        return HAS(b, room, "desk");
    case PLUMB_USE_ATTIC:
        return HAS(b, room, "trunk") && is_under_the_slopes(b, room);
    case PLUMB_USE_WORKSHOP:
        return HAS(b, room, "workbench");
    case PLUMB_USE_TWIN_BEDROOM:
        return count_in_room(b, room, "single_bed") == 2;
    case PLUMB_USE_LIVING:
    case PLUMB_USE_LOUNGE:
        return HAS(b, room, "couch");
    case PLUMB_USE_LIFT:
        return HAS(b, room, "lift_buttons") && HAS(b, room, "handrail");
    case PLUMB_USE_OFFICE:
        return HAS(b, room, "cubicle");
    case PLUMB_USE_WARD:
        return HAS(b, room, "hospital_bed");
    default:
        return true;
    }
}

Test(rooms, houses_towers_and_works_are_sound_in_every_state)
{
    for (uint32_t seed = 0; seed < 2000 / SWEEP_THINNING; seed++) {
        const plumb_building building = furnished(seed % 3, seed, seed / 3 % 4);
        require_sound(&building);
        size_t unreached = 0;
        if (plumb_find_unreached(&building, &unreached, NULL) != PLUMB_OK ||
            unreached != building.pieces.count) {
            cr_assert_fail("seed %u: piece %zu is not reached", seed, unreached);
        }
        for (int room = 0; room < (int)building.rooms.count; room++) {
            if (!suits_its_use(&building, room)) {
                cr_assert_fail("seed %u: the %s lacks something", seed,
                               plumb_room_use_names[building.rooms.items[room].use]);
            }
        }
        plumb_arena_reset(&arena);
    }
}

Test(rooms, rooms_of_any_use_size_and_openings_are_sound)
{
    for (uint32_t seed = 0; seed < 4000 / SWEEP_THINNING; seed++) {
        const float most = seed % 7 ? 5 : 16;
        const float width = 1.2f + most * plumb_random(seed, 4);
        const float depth = 1.2f + most * plumb_random(seed, 5);
        plumb_building building = one_room(seed % PLUMB_USE_COUNT, seed, width, depth);
        building.kind = plumb_hash(seed, 6) % PLUMB_BUILDING_KIND_COUNT;
        building.state = plumb_hash(seed, 7) % 4;
        for (int wall = 0; wall < 3; wall++) {
            const uint32_t kind = plumb_hash(seed, 8 + wall) % 5;
            if (kind <= PLUMB_MISSING_WALL) {
                open_wall(&building, kind, wall,
                          kind == PLUMB_MISSING_WALL ? (wall ? depth : width) : 0.8f);
            }
        }
        plumb_furnish_storey(&building, 0);
        require_sound(&building);
        plumb_arena_reset(&arena);
    }
}

Test(rooms, modern_rooms_hold_what_their_use_needs_and_all_the_rest_turns_up)
{
    bool seen[256] = {false};
    for (uint32_t seed = 0; seed < 1200; seed++) {
        const plumb_room_use use = seed % PLUMB_USE_COUNT;
        const bool small = use == PLUMB_USE_BATHROOM || use == PLUMB_USE_RESTROOM;
        plumb_building building = one_room(use, seed, small ? 2.4f : 5, small ? 2.6f : 4.4f);
        building.kind = seed < 800 || small ? PLUMB_HOTEL : PLUMB_HOUSE;
        open_wall(&building, PLUMB_WINDOW, 0, 1);
        plumb_furnish_storey(&building, 0);
        cr_assert(seed >= 800 || suits_its_use(&building, 0), "%s %u", plumb_room_use_names[use],
                  seed);
        for (size_t i = 0; plumb_models[i]; i++) {
            seen[i] = seen[i] || count_in_room(&building, 0, plumb_model_names[i]) > 0;
        }
        plumb_arena_reset(&arena);
    }
    // Offices this large get cubicles in place of desks, and dumpsters stand outdoors.
    static const char *const elsewhere[] = {"office_chair", "computer", "dumpster", NULL};
    for (size_t i = 0; plumb_models[i]; i++) {
        cr_expect(seen[i] || plumb_is_listed(plumb_model_names[i], elsewhere), "no %s",
                  plumb_model_names[i]);
    }
}

static const plumb_piece *find(const plumb_building *building, const plumb_furniture_model *model,
                               int nth)
{
    for (size_t i = 0; i < building->pieces.count; i++) {
        if (building->pieces.items[i].kind == &model->kind && nth-- == 0) {
            return &building->pieces.items[i];
        }
    }
    return NULL;
}

static bool same_form(const plumb_piece *a, const plumb_piece *b)
{
    return a && b && a->kind == b->kind && a->form.variant == b->form.variant &&
           plumb_vec3_length(plumb_vec3_sub(a->form.size, b->form.size)) == 0;
}

Test(rooms, twin_beds_match)
{
    for (uint32_t seed = 0; seed < 100; seed++) {
        plumb_building building = one_room(PLUMB_USE_TWIN_BEDROOM, seed, seed % 2 ? 4 : 2.5f, 5.2f);
        plumb_furnish_storey(&building, 0);
        cr_assert(same_form(find(&building, &plumb_model_single_bed, 0),
                            find(&building, &plumb_model_single_bed, 1)),
                  "seed %u", seed);
    }
}

Test(rooms, a_plain_tub_stands_where_a_shower_would_be_against_a_window)
{
    for (uint32_t seed = 0; seed < 50; seed++) {
        plumb_building building = one_room(PLUMB_USE_BATHROOM, seed, 2.4f, 2.6f);
        for (int wall = 0; wall < 3 && seed % 2; wall++) {
            open_wall(&building, PLUMB_WINDOW, wall, 1.2f);
        }
        plumb_furnish_storey(&building, 0);
        cr_assert_eq(count_in_room(&building, 0, "shower_tub"), seed % 2 == 0, "seed %u", seed);
        cr_assert_eq(count_in_room(&building, 0, "tub"), seed % 2 == 1, "seed %u", seed);
    }
}

Test(rooms, showers_turn_up_in_houses_with_every_tile_control_curtain_and_level)
{
    int32_t ever_set = 0, ever_clear = 0;
    int showers = 0, tubs = 0;
    for (uint32_t seed = 0; seed < 100; seed++) {
        const plumb_building house = furnished(PLUMB_HOUSE, seed, PLUMB_PEAK);
        const plumb_piece *shower = find(&house, &plumb_model_shower_tub, 0);
        tubs += find(&house, &plumb_model_tub, 0) != NULL;
        if (shower) {
            showers++;
            ever_set |= shower->form.variant;
            ever_clear |= ~shower->form.variant;
        }
        plumb_arena_reset(&arena);
    }
    const int32_t choices = PLUMB_STYLE_A | PLUMB_STYLE_B | PLUMB_STYLE_C | PLUMB_STYLE_WATER;
    cr_expect_eq(ever_set & ever_clear & choices, choices);
    cr_expect(showers > 10 && tubs > 10, "%d showers, %d tubs", showers, tubs);
}

Test(rooms, a_room_does_not_depend_on_its_index_or_on_other_storeys)
{
    plumb_building alone = one_room(PLUMB_USE_LOUNGE, 5, 5, 4), among = alone;
    among.rooms.items = NULL;
    among.rooms.count = among.rooms.capacity = 0;
    among.openings = (__typeof__(among.openings)){0};
    plumb_add_room(&among, (plumb_room){PLUMB_USE_BEDROOM, 1, .low = {0, 3, 0}, {4, 5.6f, 4}});
    plumb_opening door = alone.openings.items[0];
    door.rooms[0] = plumb_add_room(&among, alone.rooms.items[0]);
    plumb_add_opening(&among, door);
    plumb_furnish_storey(&among, 1);
    const size_t upstairs = among.pieces.count;
    plumb_furnish_storey(&among, 0);
    plumb_furnish_storey(&alone, 0);
    cr_assert(upstairs > 0 && alone.pieces.count > 10);
    cr_assert_eq(among.pieces.count, upstairs + alone.pieces.count);
    for (size_t i = 0; i < alone.pieces.count; i++) {
        const plumb_piece *a = &alone.pieces.items[i], *b = &among.pieces.items[upstairs + i];
        cr_assert(same_form(a, b) && a->yaw == b->yaw &&
                  plumb_vec3_length(plumb_vec3_sub(a->position, b->position)) == 0);
    }
}

Test(rooms, age_takes_pieces_away_and_overturns_some_at_last)
{
    int kept[4] = {0}, overturned[4] = {0};
    for (uint32_t i = 0; i < 80; i++) {
        const plumb_building house = furnished(PLUMB_HOUSE, i / 4, i % 4);
        for (size_t j = 0; j < house.pieces.count; j++) {
            const plumb_piece *piece = &house.pieces.items[j];
            if (plumb_model_of(piece->kind) && piece->kind->piece_class != PLUMB_PIECE_PATH) {
                kept[i % 4]++;
                overturned[i % 4] += (piece->form.variant & PLUMB_STYLE_OVERTURNED) != 0;
            }
        }
        plumb_arena_reset(&arena);
    }
    cr_expect(kept[0] > kept[1] && kept[1] > kept[2] && kept[2] > kept[3] && kept[3] > kept[0] / 4);
    cr_expect_eq(overturned[0] + overturned[1] + overturned[2], 0);
    cr_expect_gt(overturned[3], 20);
}

// ---- The walker, and the checker itself

static void put(plumb_building *building, const plumb_furniture_model *model, plumb_vec3 at,
                float yaw)
{
    plumb_piece piece = plumb_furniture_piece(building, &model->kind, 0);
    piece.position = at;
    piece.yaw = yaw;
    piece.room = 0;
    plumb_add_piece(building, piece);
}

// Two rooms of 3 m, the second behind the first. The first has a door to the outside.
static plumb_building two_rooms(float door_width)
{
    plumb_building building = {.arena = &arena, .storeys = 1};
    plumb_add_room(&building, (plumb_room){PLUMB_USE_STAIR, 0, .low = {0, 0, 0}, {3, 2.6f, 3}});
    plumb_add_room(&building,
                   (plumb_room){PLUMB_USE_STAIR, 0, .low = {0, 0, -3.1f}, {3, 2.6f, -0.1f}});
    plumb_add_opening(&building,
                      (plumb_opening){PLUMB_DOORWAY, {0, -1}, {0.1f, 0, 3}, {1, 2, 3.1f}});
    plumb_add_opening(
        &building,
        (plumb_opening){PLUMB_DOORWAY, {0, 1}, {0.13f, 0, -0.1f}, {0.13f + door_width, 2, 0}});
    return building;
}

static bool gets_to_the_back(const plumb_building *building, const bool *closed)
{
    const plumb_opening *door = building->openings.items;
    const plumb_walk *walk = plumb_walk_storey(&arena, building, 0, door->low, door->high, closed);
    cr_assert(walk && plumb_walk_enters(walk, &building->rooms.items[0]));
    const bool touches = plumb_walk_touches(walk, (plumb_vec3){3, 0, -3}, (plumb_vec3){3, 0, -3});
    cr_assert_eq(touches, plumb_walk_enters(walk, &building->rooms.items[1]));
    return touches;
}

Test(rooms, the_walker_passes_doorways_and_gaps_of_its_width_and_no_less)
{
    plumb_building building = two_rooms(0.69f);
    cr_expect_not(gets_to_the_back(&building, NULL));
    building = two_rooms(0.8f);
    cr_expect(gets_to_the_back(&building, NULL));
    cr_expect_not(gets_to_the_back(&building, (const bool[]){false, true}));
    put(&building, &plumb_model_closet, (plumb_vec3){0.55f, 0, 1.5f}, 0);
    put(&building, &plumb_model_hutch, (plumb_vec3){2.4f, 0, 1.45f}, 0);
    cr_expect(gets_to_the_back(&building, NULL), "a gap of 0.7 m");
    building.pieces.items[1].position.x -= 0.02f;
    cr_expect_not(gets_to_the_back(&building, NULL), "a gap of 0.68 m");
}

Test(rooms, a_piece_that_faces_the_wall_is_found_unreached)
{
    plumb_building building = two_rooms(0.9f);
    put(&building, &plumb_model_dresser, (plumb_vec3){2.4f, 0, 0.25f}, 0);
    put(&building, &plumb_model_dresser, (plumb_vec3){2.4f, 0, 2.75f}, 0);
    size_t unreached = 0;
    cr_assert_eq(plumb_find_unreached(&building, &unreached, NULL), PLUMB_OK);
    cr_expect_eq(unreached, 1);
}

Test(rooms, the_checker_finds_each_planted_fault)
{
    static const struct {
        const plumb_furniture_model *model;
        plumb_vec3 at;
        float yaw;
        const char *fault;
    } planted[] = {
        {&plumb_model_crate, {2.9f, 0, 1}, 0, "is not in its room"},
        {&plumb_model_crate, {2.03f, 0, 1}, 0, "is off the grid"},
        {&plumb_model_vase, {2, 1, 1}, 0, "floats"},
        {&plumb_model_crate, {2.5f, 0, 2.5f}, 0, "overlaps"},
        {&plumb_model_crate, {0.6f, 0, 0.6f}, 0, "blocks a door"},
        {&plumb_model_picture, {2.98f, 1.3f, 1.5f}, 270, "blocks a window"},
        {&plumb_model_dresser, {2.4f, 0, 0.25f}, 180, "cannot reach dresser"},
        {&plumb_model_dresser, {2.4f, 0, 0.25f}, 0, "no path leads to dresser"},
        {&plumb_model_crate, {0.5f, 0, 1.5f}, 0, "a path crosses crate"},
        {&plumb_model_engine, {1.2f, 0, 1.45f}, 0, "cannot reach a door"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(planted); i++) {
        plumb_building building = two_rooms(0.8f);
        open_wall(&building, PLUMB_WINDOW, 2, 1);
        put(&building, &plumb_model_barrel, (plumb_vec3){2.7f, 0, 2.7f}, 0);
        plumb_furnish_storey(&building, 0);
        require_sound(&building);
        put(&building, planted[i].model, planted[i].at, planted[i].yaw);
        const char *fault = furnishing_fault(&building);
        cr_expect(fault && strstr(fault, planted[i].fault), "%s: %s", planted[i].fault,
                  fault ? fault : "nothing");
    }
}
