#include "lighting/dfg_integral.h"
#include "lighting/expect.h"

#include <stdlib.h>
#include <string.h>

static void write_table(const char *name, const plumb_dfg_table *table)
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
    const plumb_dfg_table made[2] = {pack_dfg(total), pack_dfg(fresnel)};
    if (memcmp(&made[0], &plumb_dfg_total, sizeof *made) != 0 ||
        memcmp(&made[1], &plumb_dfg_fresnel, sizeof *made) != 0) {
        write_table("dfg_total.inc", &made[0]);
        write_table("dfg_fresnel.inc", &made[1]);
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

Test(dfg, lookups_blend_four_neighbours)
{
    const int row = 90;
    for (int column = 0; column < PLUMB_DFG_SIZE - 1; column++) {
        double blend = 0; // a quarter along, and half-way down
        for (int i = 0; i < 4; i++) {
            const int index = (row + i / 2) * PLUMB_DFG_SIZE + column + i % 2;
            blend += (i % 2 ? 0.125 : 0.375) * plumb_dfg_texel(&plumb_dfg_total, index);
        }
        EXPECT_NEAR(looked_up_total(((float)column + 0.75f) / PLUMB_DFG_SIZE,
                                    ((float)row + 1.0f) / PLUMB_DFG_SIZE),
                    blend / PLUMB_DFG_ONE);
    }
}
