#include "building/patterns.h"
#include "point.h"
#include "support/pixels.h"

#include <criterion/criterion.h>
#include <math.h>

static double linear(int byte)
{
    return decode_srgb(byte / 255.0);
}

static float damp_of(plumb_building_params params, plumb_role role, float wear)
{
    params.wear = wear;
    return value_at(&params, point_with(role, 0, (plumb_vec3){0}), PLUMB_BUILDING_DAMP);
}

Test(damp, rooms_are_dry_up_to_declining_and_damp_from_decayed_but_a_works_always_is)
{
    plumb_building_params params = default_params();
    const float declining = params.wear_declining, decayed = params.wear_decayed;
    for (params.room = 0; params.room < PLUMB_ROOM_KIND_COUNT; params.room++) {
        for (plumb_role role = 0; role < PLUMB_ROLE_COUNT; role++) {
            const bool always = params.room == PLUMB_ROOM_WORKS && role >= 1 && role <= 7;
            cr_expect_eq(damp_of(params, role, 0), always ? 1 : 0);
            cr_expect_eq(damp_of(params, role, declining), always ? 1 : 0);
            cr_expect_float_eq(damp_of(params, role, (declining + decayed) / 2), always ? 1 : 0.5,
                               1e-5);
            cr_expect_eq(damp_of(params, role, decayed), 1);
            cr_expect_eq(damp_of(params, role, 1), 1);
        }
    }
}

Test(damp, dampness_overrides_the_rule_but_wets_no_sound_outside)
{
    plumb_building_params params = default_params();
    params.dampness = 0.25f;
    cr_expect_eq(damp_of(params, PLUMB_ROLE_LINING, 0), 0.25f);
    cr_expect_eq(damp_of(params, PLUMB_ROLE_LINING, 1), 0.25f);
    cr_expect_eq(damp_of(params, PLUMB_ROLE_COVER, 0), 0);
    cr_expect_eq(damp_of(params, PLUMB_ROLE_COVER, 1), 0.25f);
}

static void expect_paint(const plumb_building_params *params, plumb_role role, plumb_vec4 paint,
                         double shade)
{
    const plumb_vec4 albedo =
        vector_at(params, point_with(role, 0, (plumb_vec3){0}), PLUMB_BUILDING_ALBEDO);
    cr_expect_float_eq(albedo.x, paint.x * shade, 2e-5);
    cr_expect_float_eq(albedo.y, paint.y * shade, 2e-5);
    cr_expect_float_eq(albedo.z, paint.z * shade, 2e-5);
}

Test(patterns, each_role_multiplies_its_palette_row_by_its_picture_in_linear_light)
{
    plumb_building_params params = default_params();
    for (params.room = 0; params.room < PLUMB_ROOM_KIND_COUNT; params.room++) {
        params.cover = params.room % 2;
        for (plumb_role role = 0; role < PLUMB_ROLE_COUNT; role++) {
            const plumb_pattern pattern = plumb_pattern_of(role, params.room, params.cover);
            params.wear = params.dampness = 0;
            expect_paint(&params, role, pattern.row->clean, linear(CLEAN_BYTE(pattern.picture)));
            params.wear = params.dampness = 1;
            expect_paint(&params, role, pattern.row->worn, linear(DAMP_BYTE(pattern.picture)));
        }
    }
}

Test(patterns, damp_mixes_the_two_forms)
{
    plumb_building_params params = default_params();
    params.dampness = 0.25f;
    const point at = point_with(PLUMB_ROLE_LINING, 0, (plumb_vec3){0});
    cr_expect_float_eq(value_at(&params, at, PLUMB_BUILDING_SHADE),
                       0.75 * linear(CLEAN_BYTE(PLUMB_PICTURE_WALLPAPER)) +
                           0.25 * linear(DAMP_BYTE(PLUMB_PICTURE_WALLPAPER)),
                       2e-5);
}

Test(patterns, a_declining_rooms_stains_go_part_of_the_way_and_a_facades_all_of_it)
{
    plumb_building_params params = default_params();
    params.wear = params.wear_declining;
    const plumb_role roles[] = {PLUMB_ROLE_CEILING, PLUMB_ROLE_NONE};
    const double strengths[] = {0.6, 1};
    for (size_t r = 0; r < PLUMB_COUNT(roles); r++) {
        const plumb_palette_row *row = plumb_pattern_of(roles[r], 0, 0).row;
        for (uint32_t i = 0; i < 100; i++) {
            point at = point_with(roles[r], 0, random_position(i));
            at.uv2.x = plumb_random(8, i);
            const double share = strengths[r] * value_at(&params, at, PLUMB_BUILDING_WORN);
            cr_assert_float_eq(value_at(&params, at, PLUMB_BUILDING_ALBEDO) /
                                   value_at(&params, at, PLUMB_BUILDING_SHADE),
                               row->clean.x + (row->worn.x - row->clean.x) * share, 1e-6);
        }
    }
}

Test(patterns, the_table_gives_each_kind_its_own_look)
{
    const plumb_pattern_picture linings[] = {PLUMB_PICTURE_WALLPAPER, PLUMB_PICTURE_PLASTER,
                                             PLUMB_PICTURE_BRICK, PLUMB_PICTURE_PLASTER};
    for (int room = 0; room < PLUMB_ROOM_KIND_COUNT; room++) {
        cr_expect_eq(plumb_pattern_of(PLUMB_ROLE_LINING, room, 0).picture, linings[room]);
        cr_expect_eq(plumb_pattern_of(PLUMB_ROLE_COVER, room, 0).picture, PLUMB_PICTURE_SHEET);
        cr_expect_eq(plumb_pattern_of(PLUMB_ROLE_COVER, room, 1).picture, PLUMB_PICTURE_SLATE);
    }
}

static void expect_laid(plumb_role role, plumb_vec3 normal, double across, double down)
{
    const plumb_building_params params = default_params();
    point at = point_with(role, 0, (plumb_vec3){1, 2, 3});
    at.normal = normal;
    at.piece_at = (plumb_vec3){7, 8, 9};
    const plumb_vec4 uv = vector_at(&params, at, PLUMB_BUILDING_PATTERN_UV);
    const double metres = plumb_pattern_of(role, 0, 0).metres;
    cr_expect_float_eq(uv.x, across / metres, 1e-5);
    cr_expect_float_eq(uv.y, down / metres, 1e-5);
}

Test(patterns, are_laid_in_the_pieces_space_by_the_axis_of_the_normal)
{
    for (plumb_role role = 0; role < PLUMB_ROLE_COVER; role++) {
        expect_laid(role, (plumb_vec3){0, 0.6f, -0.8f}, 1, -2);
        expect_laid(role, (plumb_vec3){-0.8f, 0, 0.6f}, 3, -2);
        expect_laid(role, (plumb_vec3){0.6f, -0.8f, 0}, 1, 3);
    }
}

Test(patterns, rounding_does_not_turn_a_face_at_45_degrees)
{
    expect_laid(PLUMB_ROLE_SLOPE, (plumb_vec3){0, -0.7070f, 0.7072f}, 1, 3);
    expect_laid(PLUMB_ROLE_SLOPE, (plumb_vec3){0, -0.7072f, 0.7070f}, 1, 3);
}

Test(patterns, a_cover_is_laid_along_the_eave_and_up_the_slope)
{
    // On slopes that rise 3 in 4, a metre upwards is 0.6 of height and 0.8 of run.
    expect_laid(PLUMB_ROLE_COVER, (plumb_vec3){0, 0.8f, 0.6f}, 1, -(0.6 * 2 - 0.8 * 3));
    expect_laid(PLUMB_ROLE_COVER, (plumb_vec3){0, 0.8f, -0.6f}, -1, -(0.6 * 2 + 0.8 * 3));
    expect_laid(PLUMB_ROLE_COVER, (plumb_vec3){0.6f, 0.8f, 0}, -3, -(0.6 * 2 - 0.8 * 1));
    expect_laid(PLUMB_ROLE_COVER, (plumb_vec3){0, 1, 0}, 1, 3);
}
