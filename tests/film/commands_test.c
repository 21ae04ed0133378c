// The other commands, on scenes that show scenes.
#include "film/scenes.h"
#include "plumbline/suite.h"
#include "plumbline/watch.h"

static void write_suite(void)
{
    scratch_write("sub/tint.gdshader", "shader_type spatial;\nrender_mode unshaded;\n"
                                       "uniform float red = 0.5;\nvoid fragment() {\n"
                                       "\tALBEDO = vec3(red, 0.0, 0.0);\n}\n");
    scratch_write_json(
        "sub/inner.json",
        "{'size': [8, 8], 'camera': {'position': [0, 0, 1]},"
        " 'materials': {'tint': {'shader': 'tint.gdshader', 'params': {'red': 0.25}}},"
        " 'objects': [{'mesh': 'quad', 'material': 'tint'}]}");
    scratch_write_json(
        "room.scene.json",
        "{'size': [32, 16], 'camera': {'position': [0, 0, 1]}, 'materials': {'tv':"
        " {'shader': 'display', 'params': {'picture': {'scene': 'sub/inner.json'}}}},"
        " 'objects': [{'name': 'screen', 'mesh': 'quad', 'material': 'tv'},"
        "  {'name': 'shelf', 'mesh': 'quad', 'position': [1.2, 0, 0]}]}");
}

static void commit_suite(void)
{
    write_suite();
    expect_said(run_shell("git init -q && git add . &&"
                          " git -c user.name=t -c user.email=t@example.com commit -qm t"),
                0, "");
}

Test(shown_scenes, judge_names_the_change_inside_a_scenes_file)
{
    commit_suite();
    run_shell("sed -i s/0.25/0.75/ sub/inner.json");
    const program_run run = run_plumbline("judge . --rev HEAD");
    expect_said(run, 1, "all on `screen`");
    expect_said(run, 1,
                "`materials.tint.params.red` went from 0.25 to 0.75 in the scene that "
                "`materials.tv.params.picture` shows;");
}

Test(shown_scenes, judge_follows_a_shaders_edit_and_knows_that_it_ran)
{
    commit_suite();
    run_shell("sed -i 's/red, 0.0/red, 0.5/' sub/tint.gdshader");
    const program_run run = run_plumbline("judge . --rev HEAD");
    expect_said(run, 1, "tint.gdshader` changed at line 5 in the scene that");
    cr_expect(!strstr(run.out, "no shot"), "%s", run.out);
}

Test(shown_scenes, judge_tells_an_override_of_one_once)
{
    write_suite();
    expect_said(run_plumbline("judge room.scene.json --set "
                              "'materials.tv.params.picture.set={\"camera.fov\": 120}'"),
                1, "when `materials.tv.params.picture.set.camera.fov` was set to 120;");
}

Test(shown_scenes, lint_finds_a_hazard_in_one)
{
    write_suite();
    expect_said(run_plumbline("lint ."), 0, "");
    run_shell("sed -i 's/vec3(red/vec3(sqrt(-red)/' sub/tint.gdshader");
    const program_run run = run_plumbline("lint .");
    expect_said(run, 1, "tint.gdshader:5");
    expect_said(run, 1, "in the scene of materials.tv.params.picture");
}

Test(shown_scenes, a_watch_sees_their_files_change)
{
    static const char *const files[] = {"sub/inner.json", "sub/tint.gdshader"};
    write_suite();
    for (size_t i = 0; i < PLUMB_COUNT(files); i++) {
        plumb_watch *watch = NULL;
        plumb_results *results = NULL;
        cr_assert_eq(plumb_watch_create(scratch_folder(), &watch, NULL), PLUMB_OK);
        cr_assert_eq(plumb_suite_run(test_registry(), scratch_folder(),
                                     &(plumb_suite_options){.watch = watch}, &results, NULL),
                     PLUMB_OK);
        cr_expect(!plumb_watch_has_changed(watch));
        run_shell(format_text("echo >> %s", files[i]));
        cr_expect(plumb_watch_has_changed(watch), "%s", files[i]);
        plumb_results_destroy(results);
        plumb_watch_destroy(watch);
    }
}

Test(shown_scenes, run_originals_with_the_scene_around_them)
{
    scratch_write_json("inner.json", "{'size': [4, 4], 'objects': [{'mesh': 'quad', 'material':"
                                     " {'shader': 'terminal'}}]}");
    const plumb_shot *shot = load_shot("{'materials': {'m': {'shader': 'display', 'params': "
                                       "{'picture': {'scene': 'inner.json'}}}}}",
                                       &(plumb_shot_options){.originals = true});
    bool read = false;
    for (size_t i = 0; i < shot->files.count; i++) {
        read |= strstr(shot->files.items[i], "terminal.gdshader") != NULL;
    }
    cr_expect(read);
}
