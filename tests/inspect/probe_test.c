#include "cli/expect.h"
#include "inspect/stage.h"

static void write_losers(void)
{
    scratch_write("hole.gdshader", "shader_type spatial;\n"
                                   "void fragment() { if (UV.x >= 0.0) { discard; } }\n");
    scratch_write("masked.gdshader", "shader_type spatial;\n"
                                     "stencil_mode read, compare_equal, 5;\n"
                                     "void fragment() { ALPHA = 1.0; }\n");
    static const char *const objects[] = {
        QUAD("early", FLAT("#00ff00"), 0, -2, 16),
        QUAD("wall", FLAT("#ff0000"), 0, 0, 16),
        QUAD("late", FLAT("#00ff00"), 0, -1, 16),
        "{'name': 'turned', 'mesh': 'quad', 'position': [0, 0, 1], 'rotation': [0, 180, 0], "
        "'scale': 20}",
        QUAD("hole", SHADER("hole.gdshader"), 0, 2, 16),
        QUAD("near", GLASS("#00000080"), 0, 5, 16),
        QUAD("far", GLASS("#0000ff80"), 0, 4, 16),
        QUAD("masked", SHADER("masked.gdshader"), 0, 3, 16),
    };
    const char *list = objects[0];
    for (size_t i = 1; i < PLUMB_COUNT(objects); i++) {
        list = format_text("%s, %s", list, objects[i]);
    }
    write_stage(list, "");
}

Test(probe, says_why_each_fragment_lost_and_blends_in_order)
{
    write_losers();
    // Red is (127/255)^2 = 0.248 and blue 128/255 * 127/255 = 0.25, in linear light.
    expect_json(run_plumbline("probe a.scene.json 3 2 --json"), 0,
                "'object': 'near', 'color': [136, 0, 137], 'fragments': ["
                "{'object': 'early', 'fate': 'depth'}, {'object': 'wall', 'fate': 'drawn'},"
                "{'object': 'late', 'fate': 'depth'},"
                "{'object': 'turned', 'fate': 'culled', 'front_facing': false},"
                "{'object': 'hole', 'fate': 'discard'}, {'object': 'masked', 'fate': 'stencil'},"
                "{'object': 'far', 'fate': 'blended', 'blend': 'mix'},"
                "{'object': 'near', 'fate': 'blended'}]");
    expect_output(run_plumbline("probe a.scene.json 3 2"), 0, "culled   turned");
}

Test(probe, gives_each_value_with_the_line_that_this_pixel_ran)
{
    write_columns_shader();
    write_stage(COLUMNS, "");
    expect_json(run_plumbline("probe a.scene.json 4 2 --json"), 0,
                "'object': 'wall', 'inputs': {'UV': [0.28125, 0.3125]},"
                "'values': {'column': 4, 'role': 1, 'shade': 0.25, 'ALBEDO': [0.25, 0.25, 0.25]},"
                "'lines': {'shade': {'file': 'columns.gdshader', 'line': 13}}");
    expect_json(run_plumbline("probe a.scene.json 13 2 --json"), 0,
                "'values': {'rare': 0.25}, 'lines': {'shade': {'line': 11}}");
    expect_json(run_plumbline("probe a.scene.json 0 0 --json"), 0, "'values': {'depth': 'inf'}");
    cr_expect_null(strstr(run_plumbline("probe a.scene.json 4 2").out, "rare"));
}

Test(probe, names_an_included_file_and_a_ports_original)
{
    scratch_write("half.gdshaderinc",
                  "float halve(float x) {\nfloat less = x / 2.0;\nreturn less;}");
    scratch_write("b.gdshader", "shader_type spatial;\n#include \"half.gdshaderinc\"\n"
                                "void fragment() { ALBEDO = vec3(halve(UV.x)); }");
    write_stage(QUAD("a", SHADER("b.gdshader"), -4, 0, 8) "," QUAD("b", MATTE, 4, 0, 8), "");
    expect_output(run_plumbline("probe a.scene.json 4 2"), 0, "half.gdshaderinc:2\n");
    expect_output(run_plumbline("probe a.scene.json 12 2"), 0, "standard.gdshader:");
}

Test(probe, gives_each_lights_share)
{
    write_stage(QUAD("wall", MATTE, 0, 0, 16),
                ", 'lights': [{'type': 'omni', 'position': [0, 0, 50]},"
                " {'name': 'sun', 'type': 'directional', 'color': '#ff0000', 'energy': 0.5}]");
    const program_run run = run_plumbline("probe a.scene.json 4 2");
    expect_output(run, 0, "light 1  sun                0.5, 0, 0\n");
    expect_output(run, 0, "1 of 2 lights add nothing");
    expect_output(run, 0, "Colour: #bc0000");
}

Test(probe, follows_the_colour_through_passes_and_views)
{
    scratch_write("invert.gdshader", "shader_type canvas_item;\n"
                                     "void fragment() { float was = COLOR.r;\n"
                                     "COLOR.rgb = 1.0 - COLOR.rgb; }\n");
    write_stage(QUAD("wall", FLAT("#ff0000"), -4, 0, 8),
                ", 'passes': [{'material': " SHADER("invert.gdshader") "}]");
    expect_json(run_plumbline("probe a.scene.json 2 2 --json"), 0,
                "'object': 'wall', 'color': [0, 255, 255], 'linear': [1, 0, 0],"
                "'fragments': [{'pass': false}, {'pass': true, 'values': {'was': 1}}]");
    expect_json(run_plumbline("probe a.scene.json 12 2 --json"), 0, "'values': {'was': 0}");
    expect_json(run_plumbline("probe a.scene.json 2 2 --view normal --json"), 0,
                "'color': [128, 128, 255]");
}

Test(probe, gives_the_colour_of_a_view_of_what_passes_between_the_samples)
{
    write_stage(QUAD("wire", FLAT("#ff0000"), 0.5, 0, 0.1), ", 'msaa': 4");
    expect_json(run_plumbline("probe a.scene.json 8 2 --view normal --json"), 0,
                "'fragments': [], 'color': [128, 128, 255]");
}

Test(probe, has_no_object_in_the_background_and_refuses_other_places)
{
    write_stage("", "");
    expect_json(run_plumbline("probe a.scene.json 15 7 --json"), 0,
                "'object': null, 'material': null, 'values': {}, 'fragments': []");
    expect_refusal(run_plumbline("probe a.scene.json 16 0"), "which is 16x8");
    expect_refusal(run_plumbline("probe a.scene.json 1.5 0"), "expected X Y");
    expect_refusal(run_plumbline("probe a.scene.json 1"), "usage: plumbline probe SCENE X Y");
}

Test(probe, sees_what_a_refracting_surface_reads_elsewhere)
{
    scratch_write("mirror.gdshader",
                  "shader_type spatial;\nrender_mode unshaded;\n"
                  "uniform sampler2D screen : hint_screen_texture, filter_nearest;\n"
                  "void fragment() { ALBEDO = texture(screen, 1.0 - SCREEN_UV).rgb; }\n");
    write_stage(
        QUAD("wall", MATTE, -4, 0, 8) "," QUAD("mirror", SHADER("mirror.gdshader"), 4, 0, 8),
        ", 'lights': [{'type': 'omni', 'position': [-6.5, 0.5, 1], 'range': 2}]");
    json_t *found = json_loads(run_plumbline("probe a.scene.json 14 4 --json").out, 0, NULL);
    json_t *albedo = NULL;
    json_t *share = NULL;
    cr_assert_eq(json_unpack(found, "{s{so} s[{so}]}", "values", "ALBEDO", &albedo, "lights",
                             "color", &share),
                 0);
    // One metre from a light with a range of two: (1 - 1/16)^2.
    cr_expect_float_eq(json_number_value(json_array_get(albedo, 0)), 0.87890625, 1e-5);
    cr_expect(json_equal(albedo, share));
    json_decref(found);
}
