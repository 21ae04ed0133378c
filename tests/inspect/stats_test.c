#include "cli/expect.h"
#include "inspect/stage.h"

// The post hides columns 14 and 15.
static void write_wall(const char *more)
{
    write_columns_shader();
    write_stage(QUAD("wall", "'paint'", 0, 0, 16) "," QUAD("post", FLAT("#333333"), 7, 1, 2),
                format_text(", 'materials': {'paint': " SHADER("columns.gdshader") "}%s", more));
}

static program_run stats(const char *arguments)
{
    return run_plumbline("stats a.scene.json --json %s", arguments);
}

Test(stats, count_only_the_pixels_that_have_the_value)
{
    write_wall("");
    expect_json(stats("--value column"), 0, "'pixels': 112, 'mean': 6.5, 'min': 0, 'max': 13");
    expect_json(stats("--value rare"), 0, "'pixels': 16, 'mean': 0.25");
    expect_json(stats("--value value:depth"), 0, "'pixels': 112, 'not_finite': 8, 'max': 1");
    expect_json(stats("--value column --where role=9"), 0, "'pixels': 0, 'mean': null");
}

Test(stats, group_and_filter)
{
    write_wall("");
    expect_json(stats("--value column --by role --where role=1.."), 0,
                "'pixels': 80, 'groups': {'1': {'mean': 5.5}, '2': {'mean': 9.5},"
                " '3': {'pixels': 16, 'min': 12}}");
    expect_json(stats("--value uv --by object"), 0,
                "'groups': {'post': {'pixels': 16, 'mean': [0.5, 0.5]}, 'wall': {'pixels': 112}}");
    expect_json(stats("--value object --by role"), 0, "'groups': {'(none)': {'pixels': 16}}");
    expect_json(stats("--value object --by material --where material=paint --where column=..1"), 0,
                "'pixels': 16, 'groups': {'paint': {'pixels': 16}}");
    expect_json(stats("--value column --region 2,1,4,3"), 0, "'pixels': 12, 'mean': 3.5");
}

Test(stats, refuse_what_they_cannot_mean)
{
    write_wall("");
    expect_refusal(stats("--value colum"), "did you mean \"column\"");
    expect_refusal(stats("--value column --by shade"), "at (1, 0) it is not a whole number");
    expect_refusal(stats("--value column --where object=wal"), "did you mean \"wall\"");
    expect_refusal(stats("--value column --where role=7..1"), "--where role=7..1: expected");
    expect_refusal(stats("--value column --where role=1-7"), "--where role=1-7: expected");
    expect_refusal(stats("--value column --region 10,0,7,1"), "not within the picture");
    expect_refusal(stats(""), "needs --value");
    expect_refusal(stats("--checks"), "no check applies");
}

static void write_check(const char *check)
{
    write_wall(format_text(", 'checks': [{%s}]", check));
}

Test(checks, fail_a_test_even_after_approval)
{
    write_wall(", 'checks': [{'name': 'even', 'value': 'shade', 'where': {'role': [1, 2]},"
               " 'mean': [0.45, 0.5]}]");
    expect_output(run_plumbline("approve ."), 0, "1 created");
    expect_output(run_plumbline("test ."), 0, "1 passed");

    run_shell("sed -i 's/gain = 1.0/gain = 0.5/' columns.gdshader");
    const char *finding = "the check \"even\" fails: shade averages 0.234375, below 0.45";
    expect_json(run_plumbline("test . --json"), 1,
                "'cases': [{'verdict': 'different', 'approve': null}]");
    expect_output(run_plumbline("approve ."), 0,
                  format_text("warning: a will still fail its test: %s", finding));
    expect_output(run_plumbline("test . --junit out.xml"), 1, finding);
    cr_expect(strstr(read_test_file(scratch_path("out.xml"), NULL), "type=\"check_failed\""));
}

Test(checks, say_what_is_wrong_and_where)
{
    static const char *const cases[][2] = {
        {"'value': 'brightness', 'min': 0.1", "brightness is 0 at (0, 0), below the floor of 0.1"},
        {"'value': 'column', 'max': 12", "column is 13 at (13, 0), above the ceiling of 12"},
        {"'value': 'uv', 'max': 0.9", "uv.y is 0.9375 at (0, 7)"},
        {"'value': 'column', 'by': 'role', 'mean': [null, 10]", "role 3: column averages 12.5"},
        {"'value': 'rare', 'pixels': [17, null]", "it selects 16 pixels, fewer than 17"},
        {"'value': 'rare', 'where': {'role': 1}, 'max': 1", "selects no pixel"},
        {"'value': 'rare', 'where': {'role': 1}, 'by': 'object', 'max': 1", "selects no pixel"},
        {"'value': 'value:depth', 'min': 0", "NaN or infinite in 8 of 112"},
        {"'value': 'gone', 'min': 0", "no shader in the picture has"},
        {"'value': 'uv', 'where': {'object': ['wall', 'pots']}, 'min': 0", "unknown object"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        write_check(cases[i][0]);
        expect_output(run_plumbline("stats a.scene.json --checks"), 1, cases[i][1]);
    }
}

Test(checks, include_the_ends_of_a_range)
{
    write_check("'value': 'brightness', 'where': {'object': 'post'}, 'min': 0.2, 'max': 0.2,"
                " 'mean': [0.2, 0.2], 'pixels': [16, 16]");
    expect_json(stats("--checks"), 0, "'checks': [{'name': 'brightness', 'passed': true}]");
}

Test(checks, apply_to_their_shots_and_follow_overrides)
{
    write_wall(", 'checks': [{'name': 'top', 'value': 'column', 'max': 5, 'shots': ['a', 'b']}],"
               " 'shots': {'a': {}, 'b': {'checks.top.max': 13}, 'c': {}}");
    run_plumbline("approve .");
    expect_json(run_plumbline("test . --json"), 1,
                "'cases': [{'verdict': 'check_failed'}, {'verdict': 'same'}, {'verdict': 'same'}]");
}

Test(checks, that_could_never_fail_or_never_run_are_refused)
{
    static const char *const cases[][2] = {
        {"'value': 'column'", "must bound"},
        {"'value': 'column', 'mean': [null, null]", "must bound"},
        {"'value': 'column', 'mean': 3", "expected [low, high]"},
        {"'value': 'column', 'mean': [2, 1]", "low end is above"},
        {"'value': 'column', 'min': 0, 'shots': ['dusk']", "unknown shot \"dusk\""},
        {"'value': 'column', 'min': 0, 'shots': []", "one or more shots"},
        {"'value': 'column', 'maen': [0, 1]", "did you mean \"mean\""},
        {"'value': 'column', 'min': 0, 'where': {'object': 3}", "expected a string"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        write_check(cases[i][0]);
        expect_refusal(run_plumbline("render a.scene.json -o a.png"), cases[i][1]);
    }
}
