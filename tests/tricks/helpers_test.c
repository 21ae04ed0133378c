// Each helper, in C and in a user's shader, against answers worked out on paper.
#include "plumbline/lane_helpers.h"
#include "tricks/card.h"

static void expect_both(floatw in_c, const char *in_shader, float wanted)
{
    write_shader("", format_text("float answer = %s;", in_shader));
    static int files;
    const char *name = format_text("card%d.gdshader", files++);
    scratch_copy(name, scratch_path("card.gdshader"));
    plumb_field *field = field_of(load_card(2, name, ""), "answer");
    cr_expect_float_eq(field->values[0].x, wanted, 1e-6, "%s", in_shader);
    cr_expect_eq(in_c[0], field->values[0].x, "%s", in_shader);
    free(field);
}

static vec3w grey(float level)
{
    return splat3w((plumb_vec3){level, level, level});
}

Test(helpers, four_colours_take_a_quarter_each)
{
    const float cases[][2] = {{-1, 1},   {0.24f, 1}, {0.25f, 2}, {0.49f, 2},
                              {0.5f, 3}, {0.74f, 3}, {0.75f, 4}, {2, 4}};
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_both(four_colorsw(splatw(cases[i][0]), grey(1), grey(2), grey(3), grey(4)).z,
                    format_text("four_colors(%f, vec3(1.0), vec3(2.0), vec3(3.0), vec3(4.0)).z",
                                cases[i][0]),
                    cases[i][1]);
    }
}

Test(helpers, a_sweep_goes_up_and_down_once_a_period)
{
    const float cases[][2] = {{0, 0}, {1, 0.25f},  {4, 1},    {6, 0.5f},
                              {8, 0}, {19, 0.75f}, {-2, 0.5f}};
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_both(sweepw(splatw(cases[i][0]), splatw(8.0f)),
                    format_text("sweep(%f, 8.0)", cases[i][0]), cases[i][1]);
    }
}

Test(helpers, a_range_mask_includes_both_ends)
{
    const float cases[][2] = {{-1.01f, 0}, {-1, 1}, {0.5f, 1}, {2, 1}, {2.01f, 0}};
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_both(range_maskw(splatw(cases[i][0]), splatw(-1.0f), splatw(2.0f)),
                    format_text("range_mask(%f, -1.0, 2.0)", cases[i][0]), cases[i][1]);
    }
}

Test(helpers, snapping_goes_to_the_nearest_multiple_and_a_half_goes_up)
{
    const float cases[][2] = {{0.12f, 0}, {0.125f, 0.25f}, {0.9f, 1}, {-0.125f, 0}, {-0.4f, -0.5f}};
    const floatw spacing = splatw(0.25f);
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        const float x = cases[i][0], wanted = cases[i][1];
        expect_both(snap_to_gridw(splatw(x), spacing), format_text("snap_to_grid(%f, 0.25)", x),
                    wanted);
        expect_both(snap_to_grid2w((vec2w){.y = splatw(x)}, spacing).y,
                    format_text("snap_to_grid(vec2(0.0, %f), 0.25).y", x), wanted);
        expect_both(snap_to_grid3w((vec3w){.z = splatw(x)}, spacing).z,
                    format_text("snap_to_grid(vec3(0.0, 0.0, %f), 0.25).z", x), wanted);
    }
}

Test(helpers, a_tile_repeats_inside_its_cell_and_its_margin)
{
    // In five columns and two rows, at (2.25, -0.25): the index, the margin, and where that is.
    const float cases[][4] = {{0, 0, 0.05f, 0.375f},
                              {7, 0, 0.45f, 0.875f},
                              {4.99f, 0.1f, 0.06f, 0.85f},
                              {99, 0, 0.85f, 0.875f},
                              {-3, 0, 0.05f, 0.375f}};
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        const vec2w at = atlas_tilew((vec2w){splatw(2.25f), splatw(-0.25f)}, splatw(cases[i][0]),
                                     (plumb_vec2){5, 2}, cases[i][1]);
        const char *call = format_text("atlas_tile(vec2(2.25, -0.25), %f, vec2(5.0, 2.0), %f)",
                                       cases[i][0], cases[i][1]);
        expect_both(at.x, format_text("%s.x", call), cases[i][2]);
        expect_both(at.y, format_text("%s.y", call), cases[i][3]);
    }
}
