#include "cli/expect.h"

// The line after the first offer to approve.
static const char *offered_command(const char *output)
{
    const char *offer = strstr(output, "is right:\n");
    cr_assert_not_null(offer, "%s", output);
    const char *line = strchr(offer, '\n') + 1;
    return format_text("%.*s", (int)strcspn(line, "\n"), line);
}

Test(suite, the_round_from_a_new_scene_to_an_approved_change)
{
    write_flat_scene("s/a.scene.json", RED, DAY_AND_NIGHT);
    expect_output(run_plumbline("test s"), 1, "the golden s/a.day.golden.png is missing");
    expect_output(run_plumbline("approve s"), 0, "2 created, 0 updated, 0 unchanged");
    expect_output(run_plumbline("test s"), 0, "2 passed, 0 failed\n");

    write_flat_scene("s/a.scene.json", BLUE, DAY_AND_NIGHT);
    const program_run failure = run_plumbline("test s");
    expect_output(failure, 1, "FAIL a.day: 32 of 32 pixels differ, by up to 255 levels at (0, 0)");
    expect_output(failure, 1, "s/a.day.failed.diff.png");
    expect_json(run_plumbline("test s/ --json"), 1,
                "'passed': 1, 'failed': 1, 'cases': ["
                "{'name': 'a.day', 'verdict': 'different', 'pixels': 32, 'shot': 'day',"
                " 'golden': 's/a.day.golden.png', 'actual': 's/a.day.failed.actual.png'},"
                "{'name': 'a.night', 'verdict': 'same', 'pixels': 0, 'approve': null}]");
    expect_output(run_shell(offered_command(failure.out)), 0, "0 created, 1 updated, 0 unchanged");
    expect_output(run_plumbline("test s"), 0, "2 passed, 0 failed\n");
}

Test(suite, the_printed_command_approves_its_own_shot_whatever_its_name)
{
    const char *const names[] = {"-x", "[ab]*", "a", "it's $HOME; \"b\" \\ `c`", "z\xc3\xbc"};
    for (size_t i = 0; i < PLUMB_COUNT(names); i++) {
        write_flat_scene(format_text("-s s/%s.scene.json", names[i]), RED, DAY_AND_NIGHT);
    }
    for (size_t left = 2 * PLUMB_COUNT(names); left > 0; left--) {
        const program_run failure = run_plumbline("test -- '-s s'");
        expect_output(failure, 1, format_text(", %zu failed\n", left));
        expect_output(run_shell(offered_command(failure.out)), 0,
                      "1 created, 0 updated, 0 unchanged");
    }
    expect_output(run_plumbline("test -- '-s s'"), 0, "10 passed, 0 failed\n");
}

Test(suite, originals_never_offer_to_approve)
{
    write_flat_scene("a.scene.json", RED, NULL);
    const program_run run = run_plumbline("test . --originals");
    expect_output(run, 1, "missing");
    cr_expect(!strstr(run.out, "approve"), "%s", run.out);
}

Test(suite, a_run_without_shots_fails)
{
    expect_output(run_plumbline("test ."), 1, "no shot found");
    write_flat_scene("a.scene.json", RED, NULL);
    expect_output(run_plumbline("approve . --filter b"), 1, "no shot matches the filter \"b\"");
    expect_output(run_plumbline("test . --shard 2/2"), 1, "no shot is left for shard 2/2");
    cr_expect(!scratch_has("a.golden.png"));
}

Test(suite, approve_points_out_blank_frames_and_orphans)
{
    write_flat_scene("a.scene.json", RED,
                     "\"box\": {\"objects\": [{\"mesh\": \"box\"}]}, \"void\": {}");
    scratch_write("old.golden.png", "");
    const program_run run = run_plumbline("approve .");
    expect_output(run, 0, "warning: a.void is blank");
    expect_output(run, 0, "warning: ./old.golden.png is the golden of no shot");
    cr_expect(!strstr(run.out, "a.box is blank") && scratch_has("old.golden.png"));
}

Test(suite, a_broken_scene_fails_and_the_rest_go_on)
{
    write_flat_scene("good.scene.json", RED, NULL);
    scratch_write("bad.scene.json", "{\n,");
    expect_refusal(run_plumbline("approve ."), "bad.scene.json:2");
    const program_run run = run_plumbline("test .");
    expect_output(run, 1, "bad.scene.json:2");
    expect_output(run, 1, "1 passed, 1 failed\n");
}

static const char *junit_query(const char *xpath)
{
    const program_run run = run_shell(format_text("xmllint --xpath '%s' out/junit.xml", xpath));
    cr_assert(run.status == 0, "%s", run.err);
    return run.out;
}

Test(suite, names_stay_text_in_junit_and_json)
{
    write_flat_scene("ok.scene.json", RED, NULL);
    run_plumbline("approve .");
    write_flat_scene("<a b=\"c\">&']]>\xc3\xa9.scene.json", RED, NULL);
    write_flat_scene("bell\a \xef\xbf\xbf.scene.json", RED, NULL);
    scratch_write("latin\xe9.scene.json", "{");
    expect_json(run_plumbline("test . --junit out/junit.xml --json"), 1,
                "'passed': 1, 'failed': 3");
    cr_expect_str_eq(junit_query("string(//testcase[failure]/@name)"),
                     "<a b=\"c\">&']]>\xc3\xa9\n");
    cr_expect_str_eq(junit_query("string(//testcase[error]/@name)"), "latin?\n");
    cr_expect_str_eq(
        junit_query("concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)"),
        "421\n");
}

Test(suite, a_run_that_cannot_start_leaves_no_green_junit_file)
{
    write_flat_scene("a.scene.json", RED, NULL);
    run_plumbline("approve .");
    expect_output(run_plumbline("test . --junit out/junit.xml"), 0, "1 passed");
    cr_expect_str_eq(junit_query("count(//error | //failure)"), "0\n");
    expect_refusal(run_plumbline("test absent --junit out/junit.xml"), "absent");
    cr_expect_str_eq(junit_query("count(//error)"), "1\n");
}
