#include "stage.h"

static void write_suites(void)
{
    scratch_write("old/wall.gdshader", WALL_SHADER);
    scratch_write("new/wall.gdshader", WALL_SHADER);
    write_stage("old/a.scene.json", "wall.gdshader", "", ", 'shots': {'day': {}, 'dusk': {}}");
    write_stage("new/a.scene.json", "wall.gdshader", "", ", 'shots': {'day': {}, 'dusk': {}}");
}

TestSuite(suites, .init = write_suites);

Test(suites, added_removed_and_resized_shots_fail)
{
    expect_output(run_plumbline("judge old new"), 0, "2 shots the same");
    edit("new/a.scene.json", "dusk", "night");
    expect_json(run_plumbline("judge old new --json"), 1,
                "'pixels': 0, 'added': ['a.night'], 'removed': ['a.dusk']");
    expect_output(run_plumbline("judge old new --filter '*.dusk'"), 1, "REMOVED a.dusk");
    expect_output(run_plumbline("judge old new --shot day"), 0, "1 shot the same");
    expect_output(run_plumbline("judge old new --shot day --set 'size=[8,8]'"), 1,
                  "from 64x32 to 8x8");
}

Test(suites, a_changed_line_is_listed_until_some_shot_runs_it)
{
    edit("new/wall.gdshader", "0.75", "0.25");
    edit("new/wall.gdshader", "0.5 * worn;", "worn * 0.5;");
    edit("new/wall.gdshader", "void", "/* a\ncomment */ void  ");
    expect_json(
        run_plumbline("judge old new --json"), 0,
        "'unrun_lines': [{'file': 'new/wall.gdshader', 'line': 11, 'text': 'dark = 0.25;'}]");
    expect_output(run_plumbline("judge old new --shot day"), 0, "changed at lines 9 and 11");
    edit("new/a.scene.json", "\"day\"",
         "\"ruin\": {\"materials.plaster.params.wear\": 3}, \"day\"");
    expect_json(run_plumbline("judge old new --json"), 1, "'unrun_lines': []");
}

Test(suites, a_space_is_a_change_only_where_it_parts_two_tokens)
{
    static const char *const cases[][3] = {
        {"float b = 0.0; dark = - -b;", "float b = 0.0; dark = --b;", "{'line': 10}"},
        {"float b = 0.0; dark = b + ++b;", "float b = 0.0; dark = b++ + b;", "{'line': 10}"},
        {"float b = 0.0; dark = b + -b;", "float /**/ b=0.0 ;dark=b+-b;", ""},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        write_suites();
        edit("old/wall.gdshader", "dark = 0.75;", cases[i][0]);
        edit("new/wall.gdshader", "dark = 0.75;", cases[i][1]);
        expect_json(run_plumbline("judge old new --json"), 0,
                    format_text("'unrun_lines': [%s]", cases[i][2]));
    }
    write_suites();
    edit("old/wall.gdshader", "dark = 0.75;", "#define A (x)");
    edit("new/wall.gdshader", "dark = 0.75;", "#define A(x)");
    edit("new/wall.gdshader", "1.0 - dark", "0.5 - dark");
    expect_output(run_plumbline("judge old new"), 1, "changed at lines 10 and 12");
}

Test(suites, what_cannot_be_judged_never_passes)
{
    expect_refusal(run_plumbline("judge old"), "nothing to judge");
    expect_refusal(run_plumbline("judge old new/a.scene.json"), "two folders or two scenes");
    expect_refusal(run_plumbline("judge absent new"), "absent");
    expect_refusal(run_plumbline("judge old new --filter typo"), "no shot matches");
    expect_refusal(run_plumbline("judge old new --markdown new/a.scene.json"), ".md");
    scratch_path("empty/x");
    expect_refusal(run_plumbline("judge empty empty"), "no shot");
    write_stage("old/b.scene.json", "standard", "", "");
    scratch_write("new/b.scene.json", "{");
    const program_run run = run_plumbline("judge old new");
    expect_refusal(run, "new/b.scene.json:1");
    cr_expect(strstr(run.out, "2 shots the same, 1 not judged"), "%s", run.out);
}

Test(suites, names_stay_text_in_markdown)
{
    static const char name[] = "<b>@all` | [x](y)\\n# ``";
    edit("old/a.scene.json", "crate", name);
    edit("new/a.scene.json", "crate", name);
    edit("new/a.scene.json", "#804000", "#804001");
    expect_output(run_plumbline("judge old new --markdown out/summary.md"), 1, "2 shots changed");
    const char *page = read_test_file(scratch_path("out/summary.md"), NULL);
    cr_expect(
        strstr(page,
               "- **changed** `a.day`: 64 pixels changed, all on ``` <b>@all` | [x](y) # `` ```"),
        "%s", page);
    for (const char *at = page; (at = strstr(at, "<b>")); at++) {
        cr_expect(strncmp(at - 4, "``` ", 4) == 0, "%s", page);
    }
}

Test(suites, the_summary_of_many_shots_fits_a_comment)
{
    const char *shots = "";
    for (int i = 0; i < 300; i++) {
        shots = format_text("%s%s\"%099d\": {}", shots, i ? ", " : "", i);
    }
    write_flat_scene("many.scene.json", RED, shots);
    expect_output(
        run_plumbline(
            "judge many.scene.json --set 'environment.background=#000000' --markdown out.md"),
        1, "300 shots changed");
    size_t size = 0;
    cr_expect(strstr(read_test_file(scratch_path("out.md"), &size), " more\n") && size < 65536);
}

Test(suites, the_report_has_the_explanation)
{
    edit("new/wall.gdshader", "wear = 0.0", "wear = 0.25");
    expect_output(run_plumbline("judge old new --report out"), 1, "out/index.html");
    cr_expect(
        run_shell("grep -rq 'Values that moved' out && grep -rq 'wall.gdshader:7' out").status ==
        0);
}
