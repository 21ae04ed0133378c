#include "inspect/stage.h"
#include "plumbline/inspect.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define EXPECT_NAME(shot, id, name) cr_expect_str_eq(plumb_shot_part(shot, (id).part).object, name)

static plumb_ids *ids_of(const plumb_shot *shot)
{
    plumb_ids *ids = NULL;
    plumb_error err;
    cr_assert_eq(plumb_shot_ids(test_context(), shot, (plumb_region){0}, &ids, &err), PLUMB_OK,
                 "%s", err.message);
    return ids;
}

// Expects the value at (x, 3) to have these components.
#define EXPECT_VALUE(shot, key, x, ...)                                                            \
    expect_value(shot, key, x, (const double[]){__VA_ARGS__},                                      \
                 PLUMB_COUNT(((const double[]){__VA_ARGS__})))

static void expect_value(const plumb_shot *shot, const char *key, int x, const double *wanted,
                         size_t count)
{
    const plumb_field_options options = {.region = {x, 3, 1, 1}};
    plumb_field *field = NULL;
    plumb_error err;
    cr_assert_eq(plumb_shot_field(test_context(), shot, key, &options, &field, &err), PLUMB_OK,
                 "%s", err.message);
    cr_expect_eq(field->components[0], count, "%s at %d", key, x);
    expect_floats(format_text("%s at %d", key, x), field->values, wanted, count);
    free(field);
}

Test(ids, name_the_glass_and_what_is_beneath_but_not_what_adds_nothing)
{
    const plumb_shot *shot = load_shot(stage(QUAD("wall", FLAT("#ff0000"), -4, 0, 8) "," QUAD(
                                                 "pane", GLASS("#0000ff80"), 0, 1,
                                                 8) "," QUAD("clear", GLASS("#ffffff00"), 0, 2, 16),
                                             ""),
                                       NULL);
    plumb_ids *ids = ids_of(shot);
    static const char *const top[] = {"wall", "pane", "pane", "(background)"};
    static const char *const opaque[] = {"wall", "wall", "(background)", "(background)"};
    for (int x = 0; x < 16; x++) {
        EXPECT_NAME(shot, ids->top[x], top[x / 4]);
        EXPECT_NAME(shot, ids->opaque[x], opaque[x / 4]);
    }
    free(ids);
}

Test(ids, name_the_instance_and_the_triangle)
{
    const plumb_shot *shot =
        load_shot(stage("{'mesh': {'positions': [[0, -4, 0], [0, 4, 0], [8, 4, 0], [8, -4, 0]],"
                        " 'indices': [0, 1, 2, 0, 2, 3]},"
                        " 'instances': [{}, {'position': [-8, 0, 0]}]}",
                        ""),
                  NULL);
    plumb_ids *ids = ids_of(shot);
    const plumb_pixel_id top_left = ids->top[0];
    const plumb_pixel_id bottom_right = ids->top[16 * 8 - 1];
    cr_expect(top_left.instance == 1 && top_left.triangle == 0);
    cr_expect(bottom_right.instance == 0 && bottom_right.triangle == 1);
    free(ids);
}

Test(ids, name_a_surface_that_has_only_a_later_sample)
{
    // It starts three quarters across column 8, which leaves it the second sample alone.
    const plumb_shot *shot =
        load_shot(stage(QUAD("sliver", FLAT("#ffffff"), 1.75, 0, 2), ", 'msaa': 4"), NULL);
    plumb_ids *ids = ids_of(shot);
    EXPECT_NAME(shot, ids->top[7], "(background)");
    EXPECT_NAME(shot, ids->top[8], "sliver");
    free(ids);
}

Test(ids, leave_out_what_light_discards)
{
    scratch_write("shy.gdshader", "shader_type spatial;\n"
                                  "void light() { if (UV.x > 0.5) { discard; } }\n");
    const plumb_shot *shot = load_shot(stage(QUAD("shy", SHADER("shy.gdshader"), 0, 0, 16),
                                             ", 'lights': [{'type': 'directional'}]"),
                                       NULL);
    plumb_ids *ids = ids_of(shot);
    EXPECT_NAME(shot, ids->top[7], "shy");
    EXPECT_NAME(shot, ids->top[8], "(background)");
    free(ids);
}

Test(values, are_listed_by_their_last_assignment)
{
    write_columns_shader();
    plumb_value_list *list = NULL;
    const plumb_shot *shot = load_shot(stage(COLUMNS, ""), NULL);
    cr_assert_eq(plumb_shot_values(shot, 0, &list, NULL), PLUMB_OK);
    const char *text = "";
    for (size_t i = 0; i < list->count; i++) {
        text = format_text("%s%s:%d ", text, list->values[i].key, list->values[i].line);
    }
    cr_expect_str_eq(text,
                     "UV:0 gain:3 column:6 role:7 rare:10 shade:13 value:depth:15 ALBEDO:16 ");
    free(list);
}

Test(values, are_absent_where_never_assigned_and_show_through_glass)
{
    write_columns_shader();
    const plumb_shot *shot =
        load_shot(stage(COLUMNS "," QUAD("pane", GLASS("#0000ff80"), 0, 1,
                                         16) "," QUAD("post", FLAT("#ff0000"), 7.5, 2, 1),
                        ""),
                  NULL);
    expect_value(shot, "rare", 11, NULL, 0);
    EXPECT_VALUE(shot, "rare", 12, 0.25);
    expect_value(shot, "rare", 15, NULL, 0);
}

Test(values, of_a_pass_are_found_too)
{
    scratch_write("pass.gdshader", "shader_type canvas_item;\n"
                                   "void fragment() { float red = texture(TEXTURE, UV).r; }\n");
    const plumb_shot *shot =
        load_shot(stage(QUAD("wall", FLAT("#330000"), -4, 0, 8),
                        ", 'passes': [{'material': " SHADER("pass.gdshader") "}]"),
                  NULL);
    EXPECT_VALUE(shot, "red", 2, 0.2);
    EXPECT_VALUE(shot, "red", 12, 0);
}

Test(built_in, a_shaders_value_of_the_same_name_needs_its_prefix)
{
    write_columns_shader();
    const plumb_shot *shot = load_shot(stage(COLUMNS, ""), NULL);
    EXPECT_VALUE(shot, "depth", 4, 10);
    EXPECT_VALUE(shot, "value:depth", 4, 0.25);
}

Test(built_in, surface_values_follow_from_the_geometry)
{
    const plumb_shot *shot = load_shot(
        stage("{'mesh': 'quad', 'scale': [32, 8, 1], 'rotation': [0, 60, 0], 'material': " FLAT(
                  "#ff8000") "}",
              ""),
        WITH_SETS("camera.position=[0,0,30]", "camera.far=60", "camera.rotation=[0,0,180]"));
    // The camera is upside down, so column 11 is at x = -3.5, which the turn brings nearer.
    EXPECT_VALUE(shot, "normal", 11, 0.8660254, 0, 0.5);
    EXPECT_VALUE(shot, "depth", 11, 30 - 3.5 * 1.7320508);
    EXPECT_VALUE(shot, "uv", 11, 4.5 / 16, 4.5 / 8);
    EXPECT_VALUE(shot, "albedo", 11, 1, 0.2158605, 0);
    EXPECT_VALUE(shot, "brightness", 11, 0.2126 + 0.7152 * 128 / 255);
}

Test(built_in, overdraw_counts_hidden_faces_but_not_culled_ones)
{
    const plumb_shot *shot =
        load_shot(stage(QUAD("near", MATTE, -6, 3, 4) ", {'mesh': 'box', 'position': [-4, 0, 0], "
                                                      "'scale': [8, 8, 1]}",
                        ""),
                  NULL);
    EXPECT_VALUE(shot, "overdraw", 1, 2);
    EXPECT_VALUE(shot, "overdraw", 5, 1);
    EXPECT_VALUE(shot, "overdraw", 9, 0);
}

Test(built_in, mip_is_the_logarithm_of_texels_to_a_pixel)
{
    // The card is 640x360: over 10 pixels by 8 that is 64 texels to a pixel, at the most.
    const char *scene =
        stage(QUAD("card", "{'shader': 'standard', 'params': {'albedo_texture': 'test_card'}}", -3,
                   0, 10) "," QUAD("plain", MATTE, 6, 0, 4),
              "");
    for (int originals = 0; originals < 2; originals++) {
        const plumb_shot *shot = load_shot(scene, &(plumb_shot_options){.originals = originals});
        EXPECT_VALUE(shot, "mip", 4, 6);
        expect_value(shot, "mip", 14, NULL, 0);
    }
}

Test(built_in, lights_are_counted_and_shown_alone)
{
    const plumb_shot *shot = load_shot(
        stage(QUAD("wall", MATTE, 0, 0, 16),
              ", 'lights': [{'type': 'omni', 'visible': false},"
              " {'name': 'sun', 'type': 'directional', 'energy': 0.5, 'rotation': [0, 60, 0]},"
              " {'type': 'omni', 'position': [-6.5, 0.5, 1], 'range': 3},"
              " {'type': 'spot', 'position': [4.5, 0.5, 2], 'angle': 30}]"),
        WITH_SETS("environment.ambient=#ffffff", "environment.ambient_energy=0.125"));
    static const int counts[16] = {2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 1, 1};
    for (int x = 0; x < 16; x++) {
        EXPECT_VALUE(shot, "light_count", x, counts[x]);
    }
    EXPECT_VALUE(shot, "light:sun", 1, 0.25, 0.25, 0.25);
    EXPECT_VALUE(shot, "light:1", 1, 0.25, 0.25, 0.25);
    EXPECT_VALUE(shot, "light:2", 8, 0, 0, 0);
    EXPECT_VALUE(shot, "linear", 8, 0.375, 0.375, 0.375);
    plumb_field *field = NULL;
    cr_expect_eq(plumb_shot_field(test_context(), shot, "light:0", NULL, &field, NULL),
                 PLUMB_ERROR_NOT_FOUND);
}

Test(legend, has_the_colours_of_the_view)
{
    const char *scene = stage(QUAD("left", MATTE, -4, 0, 8) "," QUAD("right", MATTE, 4, 0, 8),
                              ", 'view': 'object'");
    const plumb_shot *shot = load_shot(scene, NULL);
    const uint8_t *pixels = render_shot(shot)->pixels;
    plumb_legend *legend = NULL;
    cr_assert_eq(plumb_shot_legend(shot, "object", &legend, NULL), PLUMB_OK);
    cr_assert_eq(legend->count, 2);
    cr_expect_str_eq(legend->entries[1].label, "right");
    cr_expect_arr_eq(legend->entries[0].color, pixels, 3);
    cr_expect_arr_eq(legend->entries[1].color, pixels + 60, 3);
    cr_expect_arr_neq(pixels, pixels + 60, 3);
    free(legend);
}

static int greatest_gap(const uint8_t *a, const uint8_t *b)
{
    int greatest = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int gap = abs(a[channel] - b[channel]);
        greatest = gap > greatest ? gap : greatest;
    }
    return greatest;
}

Test(legend, the_first_objects_have_colours_far_apart)
{
    const char *objects = "{'name': 'o0', 'mesh': 'quad'}";
    for (int i = 0; i < 17; i++) {
        objects = format_text("%s, {'name': 'o%d', 'mesh': 'quad'}", objects, i + 1);
    }
    const plumb_shot *shot = load_shot(stage(objects, ""), NULL);
    plumb_legend *legend = NULL;
    cr_assert_eq(plumb_shot_legend(shot, "object", &legend, NULL), PLUMB_OK);
    cr_assert_eq(legend->count, 18);
    for (size_t i = 0; i < 16; i++) {
        cr_expect_gt(greatest_gap(legend->entries[i].color, (uint8_t[3]){0}), 80);
        for (size_t j = 0; j < i; j++) {
            cr_expect_gt(greatest_gap(legend->entries[i].color, legend->entries[j].color), 80,
                         "%zu and %zu", i, j);
        }
    }
    cr_expect_arr_neq(legend->entries[16].color, legend->entries[17].color, 3);
    free(legend);
}
