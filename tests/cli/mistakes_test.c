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
    expect_refusal(run_plumbline("diff a.golden.png b.golden.png -o a.golden.png"), "replace");
    expect_refusal(run_plumbline("diff a.golden.png b.golden.png -o ./b.golden.png"), "replace");
    expect_output(run_plumbline("test ."), 0, "2 passed");
}

Test(mistakes, a_file_of_another_kind_is_called_no_scene)
{
    start_suite();
    scratch_write("level.tscn", "[gd_scene format=3]");
    expect_refusal(run_plumbline("render level.tscn -o out.png"), "level.tscn: not a scene");
    expect_refusal(run_plumbline("render a.golden.png -o out.png"), "a.golden.png: not a scene");
    scratch_write("draft", "\n{,");
    expect_refusal(run_plumbline("render draft -o out.png"), "draft:2");
}
