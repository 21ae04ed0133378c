// Slips on the command line must cost no file, and must be named.
#include "cli/expect.h"

static void start_suite(void)
{
    write_flat_scene("a.scene.json", RED, NULL);
    write_flat_scene("b.scene.json", RED, NULL);
    expect_output(run_plumbline("approve ."), 0, "2 created");
}

Test(mistakes, a_junit_report_replaces_no_scene_or_golden)
{
    start_suite();
    expect_refusal(run_plumbline("test --junit a.scene.json b.scene.json"), "end its name in .xml");
    expect_refusal(run_plumbline("test . --junit a.golden.png"), "end its name in .xml");
    expect_output(run_plumbline("test ."), 0, "2 passed");
}

Test(mistakes, a_diff_replaces_neither_of_its_images)
{
    start_suite();
    cr_assert_eq(run_shell("cp a.golden.png a.png && cp b.golden.png b.png").status, 0);
    expect_refusal(run_plumbline("diff a.png b.png -o a.png"), "replace");
    expect_refusal(run_plumbline("diff a.png b.png -o ./b.png"), "replace");
    cr_expect_eq(run_shell("cmp a.golden.png a.png && cmp b.golden.png b.png").status, 0);
}

Test(mistakes, no_output_replaces_what_its_command_has_read)
{
    scratch_write("wall.json",
                  "{\"size\": [8, 8], \"objects\": [{\"mesh\": \"quad\", \"material\": "
                  "{\"shader\": \"standard\", \"params\": {\"albedo_texture\": "
                  "\"brick.png\"}}}], \"film\": {\"frames\": 2}}");
    scratch_write("wall.gdshader", "shader_type spatial;");
    expect_output(run_plumbline("bake picture test_card -o brick.png"), 0, "");
    expect_output(run_plumbline("export wall.json -o wall.glb"), 0, "");
    expect_output(run_plumbline("render wall.json -o shot.png"), 0, "");
    const char *before = run_shell("ln -s brick.png link.png; cksum *").out;
    static const char *const commands[] = {
        "render wall.json -o brick.png",
        "render wall.json -o ./link.png",
        "film wall.json -o brick.png",
        "sheet wall.json -o brick.png",
        "gpu wall.json --capture shot.png -o brick.png",
        "export wall.glb -o wall.glb",
        "bake detail brick.png -o brick.png",
    };
    for (size_t i = 0; i < PLUMB_COUNT(commands); i++) {
        expect_said(run_plumbline("%s", commands[i]), 2, "would replace");
    }
    expect_refusal(run_plumbline("test . --junit wall.gdshader"), "end its name in .xml");
    cr_expect_str_eq(run_shell("cksum *").out, before);
    expect_output(run_plumbline("render wall.json -o shot.png"), 0, "");
}

// They are read, to see that they are reports.
Test(mistakes, an_earlier_runs_reports_are_no_inputs)
{
    scratch_write("a.json", "{\"size\": [8, 8]}");
    run_plumbline("render a.json -o a.png");
    const char *const command = "gpu a.json --capture a.png -o map.png --report r --junit junit";
    const program_run first = run_plumbline("%s", command);
    expect_output(first, first.status, "r/index.html");
    expect_output(run_plumbline("%s", command), first.status, first.out);
}

Test(mistakes, a_file_of_another_kind_is_called_no_scene)
{
    start_suite();
    scratch_write("level.tscn", "[gd_scene format=3]");
    expect_refusal(run_plumbline("render level.tscn -o out.png"),
                   "level.tscn: not a scene; \"plumbline import");
    scratch_write("wall.gdshader", "shader_type spatial;");
    expect_refusal(run_plumbline("approve wall.gdshader"), "name it in such a scene");
    expect_refusal(
        run_plumbline("render wall.gdshader -o out.png --set objects.0.material=wall.gdshader"),
        "write {\"shader\": \"wall.gdshader\"}");
    expect_refusal(run_plumbline("render a.golden.png -o out.png"), "a.golden.png: not a scene");
    scratch_write("draft", "\n{,");
    expect_refusal(run_plumbline("render draft -o out.png"), "draft:2");
}

Test(mistakes, no_output_takes_the_place_of_a_golden)
{
    start_suite();
    write_flat_scene("blue.json", BLUE, NULL);
    cr_assert_eq(run_shell("ln -s a.golden.png link.png").status, 0);
    static const char *const commands[] = {
        "render blue.json -o a.golden.png",
        "render blue.json --output=A.GOLDEN.PNG",
        "render blue.json -o link.png",
        "film blue.json -o a.golden.png",
        "gpu blue.json -o a.golden.png",
        "house save blue.json -o a.golden.png",
        "bake picture test_card -o a.golden.png",
        "diff b.golden.png b.golden.png --flip-output a.golden.png",
    };
    for (size_t i = 0; i < PLUMB_COUNT(commands); i++) {
        expect_refusal(run_plumbline("%s", commands[i]), "only approve writes");
    }
    expect_output(run_plumbline("test ."), 0, "2 passed");
}

Test(mistakes, a_negative_number_is_no_option)
{
    start_suite();
    expect_refusal(run_plumbline("probe a.scene.json -1 3"), "-1 3: expected X Y");
}

Test(mistakes, a_path_as_windows_would_take_it_is_set_right)
{
    scratch_write("art/[Wall].gdshader", "shader_type spatial;");
    expect_refusal(run_plumbline("render 'ART/[wall].gdshader' -o a.png"),
                   "did you mean art/[Wall].gdshader?");
    expect_refusal(run_plumbline("render 'art\\[Wall].gdshader' -o a.png"),
                   "did you mean art/[Wall].gdshader?");
    cr_expect_null(strstr(run_plumbline("render 'art/*.gdshader' -o a.png").err, "did you mean"));
}

Test(mistakes, a_path_may_be_given_as_godot_copies_it)
{
    scratch_write("project.godot", "");
    scratch_write("art/wall.gdshader", "shader_type spatial;");
    expect_output(run_shell("cd art && '" PLUMB_PROGRAM
                            "' render res://art/wall.gdshader -o a.png --size 8x8"),
                  0, "");
}

Test(mistakes, a_first_guess_is_answered_with_the_right_way)
{
    write_flat_scene("a.scene.json", RED, DAY_AND_NIGHT);
    scratch_write("wall.gdshader", "shader_type spatial; uniform float rows;");
    expect_refusal(run_plumbline("render wall.gdshader -o a.png --set rows=3"),
                   "materials.preview.params.rows");
    expect_refusal(run_plumbline("render a.scene.json -o a.png --time 3"), "--set time=");
    expect_refusal(run_plumbline("render a.scene.json -o out/a.png"), "its folder does not exist");
    expect_refusal(run_plumbline("judge . HEAD"), "goes after --rev");
    expect_output(run_plumbline("test . --filter day"), 1, "such as \"a.day\"");
    expect_output(run_plumbline("test . --shot a.day"), 1, "use --filter");
}
