// Costs, part-built houses and peeking.
#include "houses.h"
#include "kit/catalog.h"
#include "pieces/costs.h"
#include "pieces/peek.h"
#include "support/program.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

Test(costs, a_piece_costs_by_its_largest_side_rounded_up)
{
    const plumb_cost wall =
        plumb_piece_cost(&(plumb_piece){&plumb_facade_piece, .form.size = {2, 3, 0.1875f}});
    const plumb_cost pane =
        plumb_piece_cost(&(plumb_piece){&plumb_pane_piece, .form.size = {0.875f, 1.5f, 0}});
    cr_expect(wall.units[PLUMB_BRICK] == 24 && wall.units[PLUMB_GLASS] == 0);
    cr_expect(pane.units[PLUMB_GLASS] == 3 && pane.units[PLUMB_BRICK] == 0);
}

Test(costs, the_cost_that_inspect_shows_builds_the_house_and_no_less_does)
{
    scratch_write("a.scene.json", "{\"buildings\": [{\"seed\": 1}]}");
    json_t *shown = json_loads(run_plumbline("inspect a.scene.json --json").out, 0, NULL);
    json_t *cost = json_object_get(json_array_get(json_object_get(shown, "buildings"), 0), "cost");
    cr_assert(json_object_size(cost) >= 6);
    for (int lacking = -1; lacking < (int)PLUMB_CLOTH; lacking++) {
        json_t *stock = json_deep_copy(cost);
        json_t *units = lacking < 0 ? NULL : json_object_get(stock, plumb_resource_names[lacking]);
        json_integer_set(units, json_integer_value(units) - 1);
        char *text = json_dumps(stock, 0);
        const plumb_building *house =
            load_building(format_text("'seed': 1, 'delivered': %s", text));
        cr_expect((house->progress->built == house->pieces.count) == (lacking < 0));
        cr_expect(house->progress->waiting_for == (units ? plumb_resource_names[lacking] : NULL));
        free(text);
        json_decref(stock);
    }
    json_decref(shown);
}

static bool rests_on_something(const plumb_building *building, const size_t *order, size_t place)
{
    const plumb_extent box = plumb_extent_of(&building->pieces.items[order[place]]);
    bool rests = box.low.y <= 0;
    for (size_t i = place; i > 0 && !rests; i--) {
        const plumb_extent other = plumb_extent_of(&building->pieces.items[order[i - 1]]);
        rests = plumb_extent_gap(&box, &other) < 0.1f;
    }
    return rests;
}

Test(costs, nothing_floats_at_any_point_of_the_builders_order)
{
    for (int seed = 0; seed < 6; seed++) {
        const plumb_building *building = load_building(
            format_text("'kind': '%s', 'seed': %d", plumb_building_kind_names[seed % 3], seed));
        const size_t *order = plumb_building_order(building);
        bool *listed = calloc(building->pieces.count, sizeof *listed);
        bool has_fittings = false;
        for (size_t i = 0; i < building->pieces.count; i++) {
            const plumb_piece_kind *kind = building->pieces.items[order[i]].kind;
            cr_assert(!listed[order[i]] && rests_on_something(building, order, i), "seed %d: %s",
                      seed, kind->name);
            listed[order[i]] = true;
            has_fittings |= kind->piece_class > PLUMB_PIECE_ROOF;
            cr_assert(!has_fittings || kind->piece_class > PLUMB_PIECE_ROOF, "%s", kind->name);
        }
        free(listed);
    }
}

static size_t lamps_in(const char *delivered)
{
    const plumb_shot *shot = load_shot(
        format_text("{'clock': 23, 'buildings': [{'seed': 1, 'delivered': %s}]}", delivered), NULL);
    size_t lamps = 0;
    for (size_t i = 0; i < shot->frame.light_count; i++) {
        const plumb_light *light = &shot->frame.lights[i];
        lamps += light->type == PLUMB_LIGHT_OMNI && light->color.x > light->color.z;
    }
    return lamps;
}

Test(costs, a_sconce_that_is_not_built_gives_no_light)
{
    cr_expect(lamps_in("1") > 0);
    cr_expect(lamps_in("{'timber': 1e6, 'brick': 1e6, 'plaster': 1e6, 'roofing': 1e6}") == 0);
    const plumb_shot *bare = load_shot("{'buildings': [{'delivered': 0}]}", NULL);
    cr_expect(bare->frame.light_count == 1 && bare->frame.draw_count == 1,
              "the sun and the ground");
}

Test(costs, mistakes_are_named)
{
    expect_refusal("{'buildings': [{'delivered': {'timbre': 4}}]}", NULL, "\"timber\"");
    expect_refusal("{'buildings': [{'delivered': 40}]}", NULL, "buildings.0.delivered");
    expect_refusal("{'buildings': [{'peek': 9}]}", NULL, "buildings.0.peek");
    expect_refusal("{'buildings': [{'colors': {'rug': ['red']}}]}", NULL, "colors.rug.0");
}

// ---- Peeking

Test(peek, in_front_is_between_the_camera_and_the_volume)
{
    const plumb_extent volume = {{-1, 0, -1}, {1, 2, 1}};
    const plumb_viewpoint near = {{0, 1, 5}, {0, 0, -1}, false};
    const plumb_viewpoint flat = {{0, 1, 5}, {0, 0, -1}, true};
    // Halfway to the camera, the volume's outline is half as wide.
    static const struct {
        plumb_extent box;
        bool near, flat;
    } cases[] = {
        {{{0.45f, 0, 3}, {2, 2, 3.1f}}, true, true},   {{{0.55f, 0, 3}, {2, 2, 3.1f}}, false, true},
        {{{1.05f, 0, 3}, {2, 2, 3.1f}}, false, false}, {{{-5, 0, -2}, {5, 3, -1.1f}}, false, false},
        {{{-5, 0, 6}, {5, 3, 7}}, false, true},        {{{-5, -1, -5}, {5, 0, 5}}, false, false},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        cr_expect(plumb_stands_in_front(&cases[i].box, &volume, &near) == cases[i].near, "%zu", i);
        cr_expect(plumb_stands_in_front(&cases[i].box, &volume, &flat) == cases[i].flat, "%zu", i);
    }
}

static plumb_building peeked(const plumb_building *whole, plumb_arena *arena, int storey,
                             bool grouped, plumb_vec3 camera)
{
    plumb_building copy = *whole;
    copy.arena = arena;
    copy.pieces.items = PLUMB_NEW(arena, plumb_piece, whole->pieces.count);
    memcpy(copy.pieces.items, whole->pieces.items, whole->pieces.count * sizeof(plumb_piece));
    plumb_peek(&copy, storey, grouped, (plumb_viewpoint){.position = camera});
    return copy;
}

static bool differ(const plumb_piece *a, const plumb_piece *b)
{
    return a->hidden != b->hidden || a->form.size.y != b->form.size.y;
}

Test(peek, near_walls_and_all_overhead_go_and_far_walls_and_the_floor_stay)
{
    const plumb_building *whole = load_building("'seed': 1");
    plumb_arena arena = {0};
    const plumb_building cut = peeked(whole, &arena, 1, true, (plumb_vec3){12, 16, 14});
    int near_walls = 0, far_walls = 0;
    for (size_t i = 0; i < whole->pieces.count; i++) {
        const plumb_piece *piece = &whole->pieces.items[i];
        const bool gone = differ(piece, &cut.pieces.items[i]);
        if (piece->storey != 1 && !piece->hidden) {
            cr_expect(gone == (piece->storey > 1), "%s", piece->kind->name);
        } else if (piece->kind == &plumb_facade_piece) {
            cr_expect(gone == (piece->yaw <= 90));
            *(gone ? &near_walls : &far_walls) += 1;
        } else if (piece->kind == &plumb_floor_piece) {
            cr_expect(!gone);
        }
    }
    cr_expect(near_walls > 0 && far_walls > 0);
    plumb_arena_free(&arena);
}

Test(peek, a_tall_workshop_gives_way_to_the_upper_floor_beside_it)
{
    const plumb_building *whole = load_building("'kind': 'works', 'seed': 2");
    plumb_arena arena = {0};
    const plumb_building cut = peeked(whole, &arena, 1, true, (plumb_vec3){30, 5, 0});
    int cut_down = 0;
    for (size_t i = 0; i < whole->pieces.count; i++) {
        const plumb_piece *piece = &cut.pieces.items[i];
        if (piece->kind == &plumb_lining_piece && piece->yaw == 270 && !piece->hidden) {
            cr_expect(piece->position.y + piece->form.size.y < whole->storey_height + 0.5f);
            cut_down += piece->storey == 0 && differ(piece, &whole->pieces.items[i]);
        }
    }
    cr_expect(cut_down > 0);
    plumb_arena_free(&arena);
}

Test(peek, a_turned_building_is_cut_as_its_camera_sees_it)
{
    size_t hidden[2];
    for (int turned = 0; turned < 2; turned++) {
        const plumb_shot *shot = load_shot(
            turned ? "{'camera': {'position': [64, 3, -3]}, 'buildings': [{'peek': 0, 'yaw': 90,"
                     "'position': [50, 0, 0]}]}"
                   : "{'camera': {'position': [3, 3, 14]}, 'buildings': [{'peek': 0}]}",
            NULL);
        const plumb_world *world = plumb_shot_generated(shot, &plumb_world_generator);
        hidden[turned] = world->buildings.items->peeking->hidden_pieces;
    }
    cr_expect(hidden[0] > 0 && hidden[0] == hidden[1]);
}

Test(peek, the_lamps_are_those_of_the_viewed_storey_however_high_the_camera)
{
    const plumb_shot *shot = load_shot("{'clock': 23, 'camera': {'position': [6, 20, 9]},"
                                       "'buildings': [{'seed': 7, 'peek': 0}]}",
                                       NULL);
    int lamps = 0;
    for (size_t i = 0; i < shot->frame.light_count; i++) {
        const plumb_light *light = &shot->frame.lights[i];
        lamps += light->type == PLUMB_LIGHT_OMNI && light->position.y < 3;
    }
    cr_expect(lamps == 4);
}

// The steps of one degree, on an orbit 15 m out and 10 m up, at which anything comes or goes.
static int changes_over_orbit(const plumb_building *whole, bool grouped)
{
    plumb_arena arenas[2] = {0};
    plumb_building before = {0};
    int changes = 0;
    for (int degrees = 0; degrees <= 360; degrees++) {
        plumb_arena_reset(&arenas[degrees % 2]);
        const plumb_building now = peeked(whole, &arenas[degrees % 2], 0, grouped,
                                          plumb_turn((plumb_vec3){0, 10, 15}, (float)degrees));
        bool changed = false;
        for (size_t i = 0; i < before.pieces.count && !changed; i++) {
            changed = differ(&before.pieces.items[i], &now.pieces.items[i]);
        }
        changes += changed;
        before = now;
    }
    plumb_arena_free(&arenas[0]);
    plumb_arena_free(&arenas[1]);
    return changes;
}

Test(peek, groups_flicker_less_over_an_orbit)
{
    for (int seed = 1; seed <= 2; seed++) {
        const plumb_building *whole = load_building(format_text("'seed': %d", seed));
        const int alone = changes_over_orbit(whole, false);
        const int grouped = changes_over_orbit(whole, true);
        cr_log_info("seed %d: %d changes piece by piece, %d by groups", seed, alone, grouped);
        cr_expect(grouped >= 4 && 5 * grouped < alone, "%d and %d", grouped, alone);
    }
}
