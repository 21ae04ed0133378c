// The calibration of the states, and the faults that `judge` is to catch.
#include "plumbline/stats.h"
#include "sites.h"
#include "support/program.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#define CASES PLUMB_SOURCE_DIR "/golden/houses/"

// From eye height in the middle of one of the building's rooms, along one of the six axes.
static const plumb_shot *look_round(uint32_t seed, plumb_state state, const char *params,
                                    const char *rest, int side)
{
    static const char *const turns[] = {"0, 0", "0, 90", "0, 180", "0, 270", "90, 0", "-90, 0"};
    const plumb_building building = designed(seed, state);
    const plumb_room *room = &building.rooms.items[plumb_hash(seed, 7) % building.rooms.count];
    return load_shot(
        format_text("{'size': [%d, %d], 'camera': {'position': [%g, %g, %g], 'rotation': [%s, 0], "
                    "'fov': 90},"
                    "'buildings': [{'kind': '%s', 'seed': %u, 'state': '%s', 'furniture': 'never', "
                    "'params': {%s}}] %s}",
                    side, side, 0.5f * (room->low.x + room->high.x) + 0.2f, room->low.y + 1.5f,
                    0.5f * (room->low.z + room->high.z), turns[seed / 3 % 6],
                    plumb_building_kind_names[building.kind], seed, plumb_state_names[state],
                    params, rest),
        NULL);
}

static double share_worn(plumb_state state, const char *params, uint32_t seeds)
{
    const plumb_pixel_filter inside = {.key = "role", .range = {1, 7}};
    const plumb_stats_query query = {.value = "worn", .filters = &inside, .filter_count = 1};
    double worn = 0, pixels = 0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        plumb_stats *stats = NULL;
        const plumb_shot *shot = look_round(seed, state, params, ", 'ground': false", 24);
        cr_assert_eq(plumb_shot_stats(test_context(), shot, &query, &stats, NULL), PLUMB_OK);
        worn += (double)stats->all.pixels * stats->all.of[0].mean;
        pixels += (double)stats->all.pixels;
        plumb_stats_destroy(stats);
    }
    cr_log_info("%s {%s}: %.3f worn", plumb_state_names[state], params, worn / pixels);
    return worn / pixels;
}

Test(calibration, declining_insides_are_about_74_percent_worn)
{
    const double share = share_worn(PLUMB_DECLINING, "", 144);
    cr_expect_float_eq(share, 0.74, 0.03);
}

Test(calibration, decayed_insides_are_about_4_percent_clean)
{
    const double share = 1 - share_worn(PLUMB_DECAYED, "", 144);
    cr_expect_float_eq(share, 0.04, 0.01);
}

Test(calibration, under_the_facade_mask_about_a_quarter_was_clean)
{
    const double share = 1 - share_worn(PLUMB_DECAYED, "'inside_mask': 'facade'", 72);
    cr_expect_float_eq(share, 0.25, 0.05);
}

Test(calibration, peak_is_clean_and_dead_is_worn)
{
    cr_expect_eq(share_worn(PLUMB_PEAK, "", 6), 0);
    cr_expect_gt(share_worn(PLUMB_DEAD, "", 6), 0.999);
}

// The caller owns the result.
static json_t *judge_change(const char *arguments)
{
    const program_run run = run_plumbline("judge --json " CASES "%s", arguments);
    cr_assert_eq(run.status, 1, "%s", run.err);
    json_t *result = json_loads(run.out, 0, NULL);
    cr_assert_not_null(result);
    return result;
}

static bool moved(const json_t *result, const char *value)
{
    const json_t *values = json_object_get(result, "values");
    bool found = false;
    for (size_t i = 0; i < json_array_size(values); i++) {
        found |= strcmp(json_string_value(json_array_get(values, i)), value) == 0;
    }
    return found;
}

static json_int_t pixels_on(const json_t *result, const char *object)
{
    return json_integer_value(json_object_get(json_object_get(result, "objects"), object));
}

Test(faults, banded_ceilings_are_blamed_on_the_threshold)
{
    json_t *result = judge_change("ceiling.scene.json --shot mended --size 160x90 --set "
                                  "buildings.0.params.inside_mask=facade");
    cr_expect_gt(pixels_on(result, "house0/ceiling"), 1000);
    cr_expect(moved(result, "threshold") && moved(result, "worn") && !moved(result, "role"));
    json_decref(result);
}

Test(faults, the_room_mask_changes_four_pieces_outside_only_through_the_opening)
{
    for (int i = 0; i < 2; i++) {
        json_t *result = judge_change(format_text(
            "four-pieces.scene.json --shot %s --set materials.whole.params.inside_mask=facade "
            "--set materials.cut.params.inside_mask=facade",
            i ? "decayed" : "declining"));
        cr_expect_gt(pixels_on(result, "through_the_door"), 0);
        cr_expect_eq(pixels_on(result, "through_the_door"),
                     json_integer_value(json_object_get(result, "pixels")));
        json_decref(result);
    }
}

Test(faults, slate_laid_like_panels_is_caught_from_5_and_from_12_metres)
{
    for (int i = 0; i < 2; i++) {
        json_t *result = judge_change(
            format_text("slate.scene.json --shot %s --set materials.slate.params.cover_layout=axis",
                        i ? "12m" : "5m"));
        cr_expect_gt(pixels_on(result, "roof"), 1500);
        cr_expect(moved(result, "pattern_uv") && !moved(result, "worn"));
        json_decref(result);
    }
}

// With its glass painted over, the sky can be seen from a room only through a crack.
Test(shell, no_room_of_a_sound_building_has_a_crack)
{
    for (uint32_t seed = 0; seed < 36; seed++) {
        const plumb_shot *shot = look_round(
            seed, PLUMB_PEAK, "", ", 'ground': false, 'materials': {'pane': 'window'}", 96);
        plumb_ids *ids = NULL;
        cr_assert_eq(plumb_shot_ids(test_context(), shot, (plumb_region){0}, &ids, NULL), PLUMB_OK);
        int sky = 0;
        for (int i = 0; i < 96 * 96; i++) {
            sky += ids->opaque[i].part == PLUMB_NO_PART;
        }
        cr_expect_eq(sky, 0, "seed %u", seed);
        free(ids);
    }
}
