#include "point.h"

#include <criterion/criterion.h>
#include <math.h>

static float decoded(float encoded, int value)
{
    const plumb_building_params params = default_params();
    return value_at(&params, (point){.normal = {0, 0, 1}, .uv2 = {0, encoded}}, value);
}

Test(roles, the_whole_part_is_the_role_and_the_rest_is_the_crevice)
{
    for (int role = 0; role <= 8; role++) {
        cr_expect_eq(decoded((float)role + 0.25f, PLUMB_BUILDING_ROLE), (float)role);
        cr_expect_eq(decoded((float)role + 0.25f, PLUMB_BUILDING_CREVICE), 0.25f);
    }
}

Test(roles, a_tiny_crevice_decodes_as_the_role_below)
{
    for (int role = 1; role <= 8; role++) {
        cr_expect_eq(decoded((float)role, PLUMB_BUILDING_ROLE), (float)role - 1);
        cr_expect_eq(decoded((float)role * 1.00009f, PLUMB_BUILDING_ROLE), (float)role - 1);
        cr_expect_eq(decoded((float)role * 1.00011f, PLUMB_BUILDING_ROLE), (float)role);
    }
}

Test(roles, a_crevice_just_past_one_decodes_as_the_role_above)
{
    cr_expect_eq(decoded(3.0f + 1.001f, PLUMB_BUILDING_ROLE), 4);
}

// What Godot's importer makes of a coordinate when the mesh's largest is 9.
static float compressed(float u)
{
    return (float)((floor(65535 * (u / 18.0 + 0.5)) / 65535 - 0.5) * 18);
}

Test(roles, the_encoder_keeps_clear_of_both_hazards)
{
    const float crevices[] = {-1, 0, 1e-5f, 0.0008f, 0.5f, 0.9999f, 1, 1.001f, 7, INFINITY, NAN};
    for (plumb_role role = 0; role < PLUMB_ROLE_COUNT; role++) {
        for (size_t i = 0; i < PLUMB_COUNT(crevices); i++) {
            const float encoded = plumb_role_encode(role, crevices[i]);
            cr_expect_eq(decoded(encoded, PLUMB_BUILDING_ROLE), (float)role);
            cr_expect_eq(decoded(compressed(encoded), PLUMB_BUILDING_ROLE), (float)role);
            cr_expect_float_eq(decoded(encoded, PLUMB_BUILDING_CREVICE),
                               fminf(fmaxf(crevices[i], 0), 1), 0.00201);
        }
    }
}

Test(roles, a_face_keeps_its_role_where_uv2_overshoots_its_edge)
{
    const plumb_building_params params = default_params();
    point at = point_with(PLUMB_ROLE_CEILING, 0, (plumb_vec3){0});
    at.overshoot = -0.1f;
    cr_expect_eq(value_at(&params, at, PLUMB_BUILDING_ROLE), 3);
}

Test(roles, a_number_that_is_no_role_is_shaded_as_a_facade)
{
    const plumb_building_params params = default_params();
    const point facade = point_with(PLUMB_ROLE_NONE, 0, (plumb_vec3){0});
    const float strays[] = {-0.0001f, -5, 9.5f, 1e30f, INFINITY, NAN};
    for (size_t i = 0; i < PLUMB_COUNT(strays); i++) {
        point stray = facade;
        stray.uv2.y = strays[i];
        cr_expect_eq(value_at(&params, stray, PLUMB_BUILDING_ALBEDO),
                     value_at(&params, facade, PLUMB_BUILDING_ALBEDO), "%g", strays[i]);
    }
}
