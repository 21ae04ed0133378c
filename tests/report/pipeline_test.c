// Reports, shards and watching, through the program and the library. browser.js tests the page.
#include "plumbline/suite.h"
#include "support/program.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <string.h>

static void write_scene(const char *name, const char *background)
{
    scratch_write(
        format_text("suite/%s.scene.json", name),
        format_text("{\"size\": [8, 8], \"environment\": {\"background\": \"%s\"}}", background));
}

static void make_suite(void)
{
    write_scene("a", "#101010");
    write_scene("b", "#202020");
    write_scene("c", "#303030");
    cr_assert_eq(run_plumbline("approve suite").status, 0);
}

static void run_shards(void)
{
    for (int i = 1; i <= 3; i++) {
        run_plumbline("test suite --shard %d/3 --report part-%d", i, i);
    }
}

static void expect_merge(const char *shards, int status, const char *words)
{
    expect_said(run_plumbline("merge %s --report all", shards), status, words);
}

Test(merge, joins_whole_runs_and_keeps_the_pictures_of_failures, .init = make_suite)
{
    run_shards();
    expect_merge("part-3 part-1 part-2", 0, "3 passed, 0 failed");
    write_scene("b", "#202021");
    run_shards();
    expect_merge("part-*", 1, "FAIL b: 64 of 64 pixels differ");
    cr_expect_str_eq(read_test_file(scratch_path("all/report-pictures/0.js"), NULL),
                     read_test_file(scratch_path("part-2/report-pictures/0.js"), NULL));
}

Test(merge, fails_unless_each_shard_is_there_once, .init = make_suite)
{
    run_shards();
    expect_merge("part-1 part-3", 1, "shard 2/3 is missing");
    cr_expect_not_null(
        strstr(read_test_file(scratch_path("all/index.html"), NULL), "2/3 is missing"));
    expect_merge("part-1 part-1 part-3", 1, "shard 1/3 is given twice");
    expect_merge("nowhere", 1, "nowhere/plumbline-report.json");
    scratch_write("part-2/plumbline-report.json", "{\"format\": 1");
    expect_merge("part-*", 1, "damaged");
}

Test(merge, fails_on_a_shard_of_another_run, .init = make_suite)
{
    run_shards();
    run_plumbline("test suite --shard 2/3 --filter '[ab]' --report part-2");
    expect_merge("part-*", 1, "another run");
    run_plumbline("test suite --shard 2/3 --originals --report part-2");
    expect_merge("part-*", 1, "another run");
}

Test(merge, fails_on_a_shard_that_did_not_finish, .init = make_suite)
{
    run_shards();
    cr_assert_eq(run_plumbline("test absent --shard 2/3 --report part-2").status, 2);
    expect_merge("part-*", 1, "shard 2/3 did not finish");
}

Test(merge, counts_a_fault_of_the_suite_once, .init = make_suite)
{
    scratch_copy("suite/gone.golden.png", scratch_path("suite/a.golden.png"));
    run_shards();
    expect_merge("part-*", 1, "3 passed, 1 failed");
}

Test(merge, does_not_write_over_a_shard, .init = make_suite)
{
    cr_assert_eq(run_plumbline("test suite --report all").status, 0);
    expect_merge("all", 2, "is one of the shards");
}

Test(report, does_not_replace_a_page_of_the_users, .init = make_suite)
{
    scratch_write("site/index.html", "mine");
    cr_expect_eq(run_plumbline("test suite --report site").status, 2);
    cr_expect_str_eq(read_test_file(scratch_path("site/index.html"), NULL), "mine");
}

Test(report, keeps_no_picture_of_an_earlier_run, .init = make_suite)
{
    write_scene("a", "#ffffff");
    run_plumbline("test suite --report report");
    cr_assert(scratch_has("report/report-pictures/0.js"));
    write_scene("a", "#101010");
    run_plumbline("test suite --report report");
    cr_expect_not(scratch_has("report/report-pictures/0.js"));
}

static bool watch_notices(const char *name, const char *text)
{
    plumb_watch *watch = NULL;
    plumb_results *results = NULL;
    const char *suite = scratch_path("suite");
    cr_assert_eq(plumb_watch_create(suite, &watch, NULL), PLUMB_OK);
    cr_assert_eq(plumb_suite_run(test_registry(), suite, &(plumb_suite_options){.watch = watch},
                                 &results, NULL),
                 PLUMB_OK);
    cr_expect_not(plumb_watch_has_changed(watch), "a run must not set off the next");
    scratch_write(name, text);
    const bool noticed = plumb_watch_has_changed(watch);
    plumb_results_destroy(results);
    plumb_watch_destroy(watch);
    return noticed;
}

Test(watch, notices_inputs_wherever_they_lie_and_nothing_else)
{
    scratch_write("suite/a.scene.json",
                  "{\"size\": [8, 8], \"objects\": [{\"mesh\": \"quad\", "
                  "\"material\": {\"shader\": \"../shaders/it.gdshader\"}}]}");
    scratch_write("shaders/it.gdshader",
                  "shader_type spatial;\n#include \"../lib/part.gdshaderinc\"\n");
    cr_expect(watch_notices("lib/part.gdshaderinc", ""), "an include that was missing");
    cr_expect(watch_notices("lib/part.gdshaderinc", "// edited"));
    cr_expect_not(watch_notices("suite/notes.txt", "no input"));
    cr_expect(watch_notices("suite/a.golden.png", ""));
    cr_expect(watch_notices("suite/new/b.scene.json", "{"));
    cr_expect(watch_notices("suite/new/b.scene.json", "{}"));
}

Test(watch, the_program_runs_again_after_an_edit, .init = make_suite)
{
    const program_run run = run_shell("runs() { for i in $(seq 600); do [ \"$(grep -c Waiting "
                                      "log)\" -ge $1 ] && return; sleep 0.1; done; }\n"
                                      ": >log; '" PLUMB_PROGRAM "' test suite --watch >log &\n"
                                      "runs 1; rm suite/a.golden.png; runs 2; kill $!; cat log");
    cr_expect_not_null(strstr(run.out, "3 passed, 0 failed"), "%s", run.out);
    cr_expect_not_null(strstr(run.out, "FAIL a: the golden"), "%s", run.out);
}
