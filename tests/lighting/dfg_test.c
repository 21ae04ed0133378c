#include "lighting/dfg_integral.h"
#include "lighting/expect.h"

#include <stdlib.h>
#include <string.h>

static void write_table(const char *name, const uint16_t *table)
{
    FILE *file = fopen(name, "w");
    cr_assert_not_null(file);
    print_dfg(file, table);
    cr_assert_eq(fclose(file), 0);
}

Test(dfg, the_committed_tables_are_the_integral)
{
    static uint16_t total[PLUMB_DFG_TEXELS];
    static uint16_t fresnel[PLUMB_DFG_TEXELS];
    integrate_dfg(total, fresnel);
    if (memcmp(total, plumb_dfg_total.even, sizeof total) != 0 ||
        memcmp(fresnel, plumb_dfg_fresnel.even, sizeof fresnel) != 0) {
        write_table("dfg_total.inc", total);
        write_table("dfg_fresnel.inc", fresnel);
        cr_assert_fail("ref/godot/dfg_*.inc are stale; new ones are in the working folder");
    }
}

// On a white metal K is 1 / B, and ambient_light_disabled leaves K out.
static double looked_up_total(float n_dot_v, float roughness)
{
    setup with = lit_by(sun_at(20), PLUMB_DIFFUSE_LAMBERT, PLUMB_SPECULAR_SCHLICK_GGX);
    point at = plain_point();
    at.normal = (plumb_vec3){sqrtf(1 - n_dot_v * n_dot_v), 0, n_dot_v};
    at.metallic = 1;
    at.roughness = roughness;
    const double compensated = red_of(&with, &at);
    with.state.modes = PLUMB_MODE_AMBIENT_LIGHT_DISABLED;
    return red_of(&with, &at) / compensated;
}

Test(dfg, lookups_give_the_values_in_godots_table)
{
    cr_expect_float_eq(looked_up_total(0.5f, 0.5f), 0.7456, 3e-4);
    cr_expect_float_eq(looked_up_total(0.25f, 0.75f), 0.6140, 3e-4);
    cr_expect_float_eq(looked_up_total(1, 1), 0.3115, 3e-4);
}

Test(dfg, lookups_blend_odd_and_even_columns_alike)
{
    const int row = 90;
    for (int column = 0; column < PLUMB_DFG_SIZE - 1; column++) {
        const uint16_t *upper = &plumb_dfg_total.even[row * PLUMB_DFG_SIZE + column];
        const uint16_t *lower = upper + PLUMB_DFG_SIZE;
        const double blend =
            0.375 * (upper[0] + lower[0]) + 0.125 * (upper[1] + lower[1]); // a quarter along
        EXPECT_NEAR(looked_up_total(((float)column + 0.75f) / PLUMB_DFG_SIZE,
                                    ((float)row + 1.0f) / PLUMB_DFG_SIZE),
                    blend / PLUMB_DFG_ONE);
    }
}
