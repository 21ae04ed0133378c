#include "point.h"

#include <criterion/criterion.h>
#include <math.h>

static double clamp(double x, double low, double high)
{
    return fmin(fmax(x, low), high);
}

static point random_inside_point(uint32_t i)
{
    return point_with(1 + i % 7, plumb_random(4, i), random_position(i));
}

static float blotch_at(const plumb_building_params *params, plumb_vec3 position)
{
    return value_at(params, point_with(PLUMB_ROLE_LINING, 0, position), PLUMB_BUILDING_BLOTCH);
}

static void expect_room_formula(plumb_building_params params, double mid, double spread,
                                double soft, double crevice_weight)
{
    int on_the_edge = 0, floored = 0;
    for (uint32_t i = 0; i < 500; i++) {
        const point at = random_inside_point(i);
        params.wear = plumb_random(5, i);
        const double blotch = value_at(&params, at, PLUMB_BUILDING_BLOTCH);
        const double crevice = at.uv2.y - floorf(at.uv2.y);
        const double t =
            clamp(mid + spread * (blotch - 0.5) - crevice_weight * crevice, soft + 0.01, 1);
        const double s = clamp((params.wear - (t - soft)) / (2 * soft), 0, 1);
        cr_assert_float_eq(value_at(&params, at, PLUMB_BUILDING_THRESHOLD), t, 1e-6);
        cr_assert_float_eq(value_at(&params, at, PLUMB_BUILDING_WORN), s * s * (3 - 2 * s), 1e-5);
        on_the_edge += s > 0 && s < 1;
        floored += t == soft + 0.01;
    }
    cr_expect(on_the_edge > 10 && floored > 10, "the points reach every part of the formula");
}

Test(wear, insides_follow_the_room_formula)
{
    expect_room_formula(default_params(), 0.42, 0.9, 0.06, 0.3);
}

Test(wear, each_constant_of_the_formula_is_a_parameter)
{
    plumb_building_params params = default_params();
    params.wear_mid = 0.75f;
    params.wear_spread = 2;
    params.wear_soft = 0.125f;
    params.wear_crevice_weight = 0.5f;
    expect_room_formula(params, 0.75, 2, 0.125, 0.5);
}

Test(wear, outsides_turn_at_their_corners_threshold)
{
    plumb_building_params params = default_params();
    for (uint32_t i = 0; i < 100; i++) {
        point at = point_with(i % 2 ? PLUMB_ROLE_COVER : PLUMB_ROLE_NONE, 0.7f, random_position(i));
        at.uv2.x = plumb_random(6, i);
        cr_assert_eq(value_at(&params, at, PLUMB_BUILDING_THRESHOLD), at.uv2.x);
        params.wear = at.uv2.x;
        cr_assert_eq(value_at(&params, at, PLUMB_BUILDING_WORN), 1);
        params.wear = nextafterf(at.uv2.x, 0);
        cr_assert_eq(value_at(&params, at, PLUMB_BUILDING_WORN), 0);
    }
}

Test(wear, peak_is_wholly_clean_and_dead_is_wholly_worn)
{
    plumb_building_params params = default_params();
    for (uint32_t i = 0; i < 1000; i++) {
        point at = point_with(i % 9, (float)(i % 2), random_position(i));
        at.uv2.x = (float)(i % 5) / 4;
        params.seed = (int32_t)plumb_hash(7, i);
        params.wear = 0;
        cr_assert_eq(value_at(&params, at, PLUMB_BUILDING_WORN), 0);
        params.wear = 1;
        cr_assert_eq(value_at(&params, at, PLUMB_BUILDING_WORN), 1);
    }
}

Test(wear, more_wear_never_cleans_or_brightens_a_point)
{
    plumb_building_params params = default_params();
    for (uint32_t i = 0; i < 70; i++) {
        float worn = 0, green = 1;
        for (int step = 0; step <= 40; step++) {
            params.wear = (float)step / 40;
            const float now_worn = value_at(&params, random_inside_point(i), PLUMB_BUILDING_WORN);
            const float now = vector_at(&params, random_inside_point(i), PLUMB_BUILDING_ALBEDO).y;
            cr_assert(now_worn >= worn && now <= green + 1e-6f);
            worn = now_worn;
            green = now;
        }
    }
}

Test(noise, repeats_every_four_and_a_half_metres_and_no_sooner)
{
    const plumb_building_params params = default_params();
    const plumb_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t axis = 0; axis < PLUMB_COUNT(axes); axis++) {
        for (int cells = 1; cells <= 5; cells++) {
            const plumb_vec3 step = plumb_vec3_scale(axes[axis], 0.9f * (float)cells);
            float most = 0;
            for (uint32_t i = 0; i < 50; i++) {
                const plumb_vec3 at = random_position(i);
                most = fmaxf(most, fabsf(blotch_at(&params, at) -
                                         blotch_at(&params, plumb_vec3_add(at, step))));
            }
            cr_expect(cells == 5 ? most < 1e-4f : most > 0.3f, "%d cells: %g", cells, most);
        }
    }
}

Test(noise, belongs_to_the_world_and_not_to_the_piece)
{
    const plumb_building_params params = default_params();
    point moved = point_with(PLUMB_ROLE_FLOOR, 0, (plumb_vec3){1, 2, 3});
    moved.piece_at = (plumb_vec3){0.5f, -1, 2};
    cr_expect_eq(value_at(&params, moved, PLUMB_BUILDING_BLOTCH),
                 blotch_at(&params, (plumb_vec3){1.5f, 1, 5}));
}

Test(noise, is_centred_and_has_no_jumps)
{
    const plumb_building_params params = default_params();
    double sum = 0;
    for (uint32_t i = 0; i < 3000; i++) {
        const plumb_vec3 at = random_position(i);
        const float blotch = blotch_at(&params, at);
        const float beside =
            blotch_at(&params, plumb_vec3_add(at, (plumb_vec3){0.01f, 0.01f, 0.01f}));
        cr_assert(blotch >= 0 && blotch <= 1 && fabsf(beside - blotch) < 0.06f);
        sum += blotch;
    }
    cr_expect_float_eq(sum / 3000, 0.5, 0.01);
}

// A blotch's size is the mean length of a straight walk on one side of the middle value.
Test(noise, blotches_are_near_ninety_centimetres)
{
    const plumb_building_params params = default_params();
    const float stride = 0.05f;
    const int steps = 6000;
    int crossings = 0;
    for (int i = 0; i < steps; i++) {
        const plumb_vec3 at = random_position(i);
        const plumb_vec3 heading = plumb_vec3_normalize(random_position(i + steps));
        const plumb_vec3 next = plumb_vec3_add(at, plumb_vec3_scale(heading, stride));
        crossings += (blotch_at(&params, at) < 0.5f) != (blotch_at(&params, next) < 0.5f);
    }
    cr_expect_float_eq(stride * (float)steps / (float)crossings, 0.9, 0.2, "%d crossings",
                       crossings);
}

Test(noise, neighbouring_seeds_give_different_blotches)
{
    plumb_building_params one = default_params(), other = one;
    for (one.seed = -10; one.seed < 10; one.seed++) {
        other.seed = one.seed + 1;
        double apart = 0;
        for (uint32_t i = 0; i < 40; i++) {
            apart +=
                fabsf(blotch_at(&one, random_position(i)) - blotch_at(&other, random_position(i)));
        }
        cr_expect_gt(apart / 40, 0.1, "seed %d", one.seed);
    }
}

Test(noise, survives_any_position)
{
    plumb_building_params params = default_params();
    params.wear = 1;
    const float wild[] = {1e9f, -3e20f, 3e38f, INFINITY, NAN};
    for (size_t i = 0; i < PLUMB_COUNT(wild); i++) {
        const point at = point_with(PLUMB_ROLE_LINING, 0, (plumb_vec3){wild[i], 1, -wild[i]});
        cr_expect_eq(value_at(&params, at, PLUMB_BUILDING_WORN), 1);
    }
}
