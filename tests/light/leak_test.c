#include "plumbline/inspect.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A white Lambert floor from above, at four pixels a metre. A wall stands on it along x = 0.
static const plumb_shot *floor_lit_by(const char *lights)
{
    return load_shot(
        format_text("{'size': [32, 8], 'camera': {'position': [0, 10, 0], 'rotation': [-90, 0, 0],"
                    " 'ortho_size': 2, 'far': 20},"
                    " 'environment': {'ambient': '#ffffff', 'ambient_energy': 0.25},"
                    " 'materials': {'white': {'shader': 'standard', 'params': {'specular': 0,"
                    " 'diffuse_mode': 'lambert'}}},"
                    " 'objects': [{'mesh': 'plane', 'scale': 8, 'material': 'white'},"
                    " {'mesh': 'box', 'scale': [0.25, 4, 16], 'material': 'white'}],"
                    " 'lights': [%s]}",
                    lights),
        NULL);
}

static plumb_status leak_of(const plumb_shot *shot, float row[32], plumb_error *err)
{
    plumb_field *field = NULL;
    PLUMB_TRY(plumb_shot_field(test_context(), shot, "leak",
                               &(plumb_field_options){.region = {0, 4, 32, 1}}, &field, err));
    for (int x = 0; x < 32; x++) {
        row[x] = field->values[x].y;
    }
    free(field);
    return PLUMB_OK;
}

#define LAMP "{'type': 'omni', 'position': [-1, 1, 0.125], 'energy': 1.6, 'attenuation': 2"

// Godot's falloff, times the cosine.
static double lamp_on_floor(double x)
{
    const double squared = (x + 1) * (x + 1) + 1;
    return 1.6 * pow(fmax(1 - squared * squared / 625, 0), 2) / squared / sqrt(squared);
}

static void expect_lamps_to_leak(const char *lights, double lamps)
{
    float row[32];
    cr_assert_eq(leak_of(floor_lit_by(lights), row, NULL), PLUMB_OK);
    for (int column = 0; column < 14; column++) {
        cr_expect_eq(row[column], 0, "on the lamp's side, at %d", column);
        const double wanted = lamps * lamp_on_floor((31.5 - column) / 4 - 4);
        cr_expect_float_eq(row[31 - column], wanted, 1e-4 * wanted + 1e-6, "at %d", 31 - column);
    }
}

Test(leak, is_all_of_a_lamps_light_behind_a_wall_and_none_before_it)
{
    expect_lamps_to_leak(LAMP "}", 1);
    expect_lamps_to_leak(LAMP ", 'shadow': true}", 0);
    expect_lamps_to_leak("", 0);
}

Test(leak, adds_up_over_the_lights_that_have_no_shadow)
{
    expect_lamps_to_leak(LAMP "}," LAMP "}," LAMP ", 'shadow': true}," LAMP "}," LAMP "}," LAMP "}",
                         5);
}

Test(leak, of_a_sun_is_as_long_as_its_shadow)
{
    float row[32];
    const plumb_shot *shot = floor_lit_by("{'type': 'directional', 'look_at': [1, -1, 0]}");
    cr_assert_eq(leak_of(shot, row, NULL), PLUMB_OK);
    // The wall is 2 m high, so its shadow ends at x = 2.125, in column 24.
    for (int x = 0; x < 32; x++) {
        if (x < 15 || (x > 16 && x != 24)) {
            cr_expect_float_eq(row[x], x > 16 && x < 24 ? sqrt(0.5) : 0, 1e-4, "at %d", x);
        }
    }
}

Test(leak, of_a_spot_is_its_light_and_one_too_wide_for_a_shadow_is_refused)
{
    static const char spot[] =
        "{'type': 'spot', 'position': [-1, 1, 0.125], 'look_at': [1.125, 0, 0.125],"
        " 'energy': 1.6, 'attenuation': 2, 'angle': %d}";
    float row[32];
    plumb_error err;
    cr_assert_eq(leak_of(floor_lit_by(format_text(spot, 30)), row, NULL), PLUMB_OK);
    cr_expect_float_eq(row[20], lamp_on_floor(1.125), 1e-4);
    cr_assert_eq(leak_of(floor_lit_by(format_text(spot, 90)), row, &err), PLUMB_ERROR_UNSUPPORTED);
    cr_expect(strstr(err.message, "90 degrees"), "%s", err.message);
}
