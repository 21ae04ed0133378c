#include "stage.h"

#define WEAR "--set materials.plaster.params.wear=0.25"
#define GLASS                                                                                      \
    ", {'name': 'pane', 'mesh': 'quad', 'scale': [12, 16, 1], 'position': [-24, 0, 2], "           \
    "'material': 'tinted'}"
#define BUILDING PLUMB_SOURCE_DIR "/golden/building/"

TestSuite(causes, .init = write_plain_stage);

Test(causes, a_parameter_is_traced_to_the_values_it_moves)
{
    expect_json(
        run_plumbline("judge a.scene.json " WEAR " --json"), 1,
        "'pixels': 25, 'values': ['wear', 'worn', 'dark', 'ALBEDO'], 'shots': [{"
        "'outcome': 'changed', 'objects': {'wall': 25}, 'materials': {'plaster': 25},"
        "'roles': {'1': 25}, 'untouched': {'objects': ['crate'], 'roles': ['2']},"
        "'regions': [{'x': 6, 'y': 11, 'width': 5, 'height': 5, 'pixels': 25}],"
        "'inputs': [{'path': 'materials.plaster.params.wear', 'before': null, 'after': '0.25'}],"
        "'moved': [{}, {'line': 7, 'pixels': 25, 'before': '0', 'after': '1'}, {}, {'line': "
        "12}]}]");
    expect_output(run_plumbline("judge a.scene.json " WEAR), 1,
                  "CHANGED a: 25 pixels changed, all on `wall`, because `worn` moved when "
                  "`materials.plaster.params.wear` was set to 0.25; `crate` is "
                  "untouched, as is role 2.\n");
}

Test(causes, a_change_that_shows_nowhere_passes)
{
    expect_output(run_plumbline("judge a.scene.json --set materials.plaster.params.wear=-1"), 0,
                  "No pixel changed, though `materials.plaster.params.wear` was set to -1.");
    expect_json(run_plumbline("judge a.scene.json a.scene.json --json"), 0,
                "'pixels': 0, 'values': []");
}

Test(causes, a_moved_object_answers_for_what_it_uncovers)
{
    expect_json(
        run_plumbline("judge a.scene.json --set 'objects.crate.position=[18,0,0]' --json"), 1,
        "'pixels': 32, 'objects': {'crate': 32}, 'shots': [{'inputs': [{"
        "'path': 'objects.crate.position', 'before': '[16, 0, 0]', 'after': '[18, 0, 0]'}]}]");
    write_stage("b.scene.json", "wall.gdshader", GLASS, "");
    expect_output(run_plumbline("judge b.scene.json a.scene.json"), 1,
                  "192 pixels changed, all on `pane`, because `objects.pane` was removed");
}

Test(causes, a_renamed_object_hides_no_other_change)
{
    scratch_copy("other.gdshader", scratch_path("wall.gdshader"));
    edit("other.gdshader", "1.0 - dark", "0.5");
    write_stage("b.scene.json", "other.gdshader", "", "");
    edit("b.scene.json", "\"wall\"", "\"screen\"");
    const program_run run = run_plumbline("judge a.scene.json b.scene.json");
    expect_output(run, 1, "200 pixels changed, all on `screen`, because `ALBEDO` moved, after ");
    expect_output(run, 1, "`other.gdshader` changed at line 12");
    cr_expect(!strstr(run.out, "`objects."), "%s", run.out);
}

Test(causes, a_light_explains_a_change_that_moves_no_value)
{
    write_stage("a.scene.json", "standard", "",
                ", 'lights': [{'type': 'directional', 'energy': 0.25}]");
    expect_output(
        run_plumbline("judge a.scene.json --set lights.0.energy=0.5"), 1,
        "200 pixels changed, all on `wall`, because `lights.0.energy` went from 0.25 to 0.5;");
}

Test(causes, glass_and_what_is_behind_it_are_told_apart)
{
    write_stage("a.scene.json", "wall.gdshader", GLASS, "");
    expect_output(run_plumbline("judge a.scene.json " WEAR), 1,
                  "25 pixels changed, all on `wall`, seen through `pane`, because `worn`");
    expect_output(
        run_plumbline("judge a.scene.json --set 'materials.tinted.params.albedo=#ff000040'"), 1,
        "192 pixels changed, all on `pane`, because");
}

Test(causes, an_opening_is_named)
{
    write_stage("a.scene.json", "wall.gdshader",
                ", {'name': 'front', 'mesh': 'quad', 'material': 'wood', 'position': [-24, 3, 5], "
                "'instances': ["
                "{'position': [-4, 0, 0], 'scale': [2, 12, 1]}, {'position': [4, 0, 0], 'scale': "
                "[2, 12, 1]},"
                "{'position': [0, 5, 0], 'scale': [10, 2, 1]}]}",
                "");
    expect_output(run_plumbline("judge a.scene.json " WEAR), 1,
                  "25 pixels changed, all on `wall`, seen through an opening in `front`, because");
}

Test(causes, an_edge_under_msaa_blames_no_neighbour)
{
    write_stage("a.scene.json", "wall.gdshader",
                ", {'name': 'bar', 'mesh': 'quad', 'scale': [30, 2, 1], 'rotation': [0, 0, 31], "
                "'position': [-16, 0, 1], 'material': 'wood'}",
                ", 'msaa': 4");
    expect_output(run_plumbline("judge a.scene.json --set materials.plaster.params.wear=3"), 1,
                  "all on `wall`");
    run_plumbline("approve a.scene.json");
    edit("wall.gdshader", "1.0 - dark", "0.5");
    expect_output(run_plumbline("test a.scene.json"), 1, "all on `wall`");
}

Test(causes, a_texture_file_is_named_by_its_parameter)
{
    for (int i = 0; i < 2; i++) {
        const char *scene = format_text("%d/a.scene.json", i);
        write_stage(scene, "standard", "", "");
        edit(scene, "\"albedo\": \"#804000\"", "\"albedo_texture\": \"wood.png\"");
        write_color(format_text("%d/wood.png", i), i ? RED : BLUE);
    }
    expect_json(run_plumbline("judge 0 1 --json"), 1,
                "'objects': {'crate': 64}, 'shots': [{'inputs': [{'path': "
                "'materials.wood.params.albedo_texture'}]}]");
}

Test(causes, a_pass_answers_for_its_own_change)
{
    scratch_write("dim.gdshader",
                  "shader_type canvas_item;\nuniform float gain = 1.0;\n"
                  "void fragment() { float kept = UV.x < 0.5 ? gain : 1.0; COLOR.rgb *= kept; }");
    write_stage("a.scene.json", "wall.gdshader", "", ", 'passes': [{'material': 'dim'}]");
    edit("a.scene.json", "\"wood\": {", "\"dim\": {\"shader\": \"dim.gdshader\"}, \"wood\": {");
    expect_output(run_plumbline("judge a.scene.json --set materials.dim.params.gain=0.5"), 1,
                  "1024 pixels changed, all on `dim`, because `kept` moved");
}

// Only the insides read wear_mid, and they get their threshold from it.
Test(causes, a_port_and_its_original_tell_one_story)
{
    for (int originals = 0; originals < 2; originals++) {
        const program_run run = run_plumbline(
            "judge " BUILDING
            "parlour.scene.json --size 96x54 --set materials.house.params.wear_mid=0.45 %s",
            originals ? "--originals" : "");
        expect_output(run, 1, "all on `room`, because `");
        const char *threshold = strstr(run.out, "  `threshold` "),
                   *worn = strstr(run.out, "  `worn` ");
        cr_expect(threshold && worn > threshold && !strstr(run.out, "`crevice`") &&
                      !strstr(run.out, "`blotch`"),
                  "%s", run.out);
    }
}

Test(causes, a_failing_test_says_what_the_golden_allows)
{
    write_stage("a.scene.json", "wall.gdshader", GLASS, "");
    run_plumbline("approve .");
    cr_expect(!strstr(run_plumbline("test . --json").out, "objects"));
    edit("wall.gdshader", "wear = 0.0", "wear = 0.25");
    expect_json(
        run_plumbline("test . --json --junit out.xml"), 1,
        "'cases': [{'objects': {'wall': 25}, 'materials': {'plaster': 25}, 'regions': [{'x': 6, "
        "'width': 5}],"
        "'roles': {'1': 25}, 'seen_through': [{'object': 'wall', 'transparent': 'pane'}]}]");
    cr_expect(strstr(read_test_file(scratch_path("out.xml"), NULL),
                     "\nregions: 5x5 at (6, 11)\nFLIP: 0.0"));
    run_plumbline("approve .");
    edit("a.scene.json", "#00ff0040", "#ff000040");
    expect_output(run_plumbline("test ."), 1, "all on `pane`");
}

Test(causes, a_value_has_the_line_that_its_pixel_ran)
{
    expect_output(run_plumbline("judge a.scene.json --set materials.plaster.params.wear=0.25"), 1,
                  "`dark` at `wall.gdshader:8`");
    expect_output(run_plumbline("judge a.scene.json --set materials.plaster.params.wear=3"), 1,
                  "`dark` at `wall.gdshader:10`");
}

Test(causes, a_moved_camera_blames_no_value)
{
    edit("wall.gdshader", "1.0 - dark", "UV.x");
    expect_output(run_plumbline("judge a.scene.json --set camera.ortho_size=30"), 1,
                  ", because `camera.ortho_size` went from 32 to 30");
}

// With no light the veil opens, on a glow that neither picture shows.
Test(causes, a_lights_share_counts_what_only_its_absence_uncovers)
{
    scratch_write("veil.gdshader", "shader_type spatial;\n"
                                   "render_mode unshaded, depth_draw_always;\n"
                                   "uniform sampler2D screen : hint_screen_texture;\n"
                                   "void fragment() { ALBEDO = texture(screen, SCREEN_UV).rgb;\n"
                                   "if (ALBEDO.r < 0.2) { discard; } }\n");
    scratch_write_json(
        "a.scene.json",
        "{'size': [1, 1], 'clock': 12, 'environment': {'ambient_source': 'disabled'}, 'objects': ["
        "{'mesh': 'quad', 'position': [0, 0, -4], 'rotation': [-45, 0, 0]},"
        "{'mesh': 'quad', 'position': [0, 0, -1], 'material': {'shader': 'veil.gdshader'}},"
        "{'mesh': 'quad', 'position': [0, 0, -2], 'material': {'shader': 'standard',"
        " 'render_priority': 1, 'params': {'unshaded': true, 'transparency': 'blend'}}}]}");
    // The glow is white, so the sun makes the pixel darker.
    expect_output(run_plumbline("judge a.scene.json --set clock=11"), 1,
                  "`light:sun` in 1 pixel, most at (0, 0): (-0.");
}
