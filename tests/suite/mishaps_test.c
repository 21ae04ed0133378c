// What the machine may do to a run: no golden is lost, and no failure passes.
#include "plumbline/files.h"
#include "suite/runs.h"
#include "support/flat_scene.h"
#include "support/program.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

// A red golden, and a scene that has since turned blue.
static void make_change(void)
{
    write_flat_scene("a.scene.json", RED, NULL);
    cr_assert_str_eq(approve_all(), "a=created ");
    write_flat_scene("a.scene.json", BLUE, NULL);
}

static void expect_old_golden(void)
{
    cr_expect_str_eq(test_all(), "a=different ");
    write_flat_scene("a.scene.json", RED, NULL);
    cr_expect_str_eq(test_all(), "a=same ");
}

// Past a limit on the size of files, a write stops short and then fails, as on a full disk.
Test(mishaps, a_full_disk_fails_the_run_and_leaves_no_part_of_a_file, .init = make_change)
{
    struct rlimit usual;
    cr_assert(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    cr_assert(setrlimit(RLIMIT_FSIZE, &(struct rlimit){40, usual.rlim_max}) == 0);
    const char *approved = approve_all(), *tested = test_all();
    cr_assert(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    cr_expect_str_eq(approved, "a=error ");
    cr_expect_str_eq(tested, "a=different ");
    cr_expect_str_eq(run_shell("ls -A | grep -v '^.std'").out, "a.golden.png\na.scene.json\n");
    expect_old_golden();
}

Test(mishaps, a_read_only_folder_can_be_tested_but_not_approved, .init = make_change)
{
    const uid_t user = geteuid(), nobody = 65534;
    cr_assert(run_shell("chmod a+r *").status == 0 && chmod(scratch_folder(), 0555) == 0);
    cr_assert(user != 0 || seteuid(nobody) == 0, "root may write anywhere");
    const char *approved = approve_all(), *tested = test_all();
    cr_assert(seteuid(user) == 0 && chmod(scratch_folder(), 0700) == 0);
    cr_expect_str_eq(approved, "a=error ");
    cr_expect_str_eq(tested, "a=different ");
    expect_old_golden();
}

// The signal comes once the new golden's first 512 bytes are written.
Test(mishaps, a_kill_in_the_middle_of_approve_keeps_the_old_golden, .init = make_change)
{
    scratch_write("a.scene.json", "{\"size\": [64, 64], \"camera\": {\"position\": [0, 0, 1]},"
                                  "\"lights\": [{\"type\": \"omni\", \"position\": [1, 1, 1]}],"
                                  "\"objects\": [{\"mesh\": \"sphere\"}]}");
    const program_run run = run_shell("(ulimit -c 0; ulimit -f 1; exec '" PLUMB_PROGRAM
                                      "' approve .); kill -l $?; cat .plumb-*.tmp | wc -c");
    cr_expect_str_eq(run.out, "XFSZ\n512\n");
    write_flat_scene("a.scene.json", BLUE, NULL);
    expect_old_golden();
}

// Each test finds the old golden or the new one, whole.
Test(mishaps, runs_at_once_never_see_part_of_a_golden)
{
    const char *shots = "\"s\": {}";
    for (int i = 0; i < 24; i++) {
        shots = format_text("%s, \"s%d\": {}", shots, i);
    }
    write_flat_scene("a.scene.json", RED, shots);
    approve_all();
    write_flat_scene("a.scene.json", BLUE, shots);
    const program_run run = run_shell(
        "p='" PLUMB_PROGRAM "'; for i in 1 2; do { \"$p\" approve . >/dev/null; echo $?; } & "
        "\"$p\" test . --json >$i.txt & done; wait; "
        "grep -h '\"verdict\"' ?.txt | grep -cE 'same|different'");
    cr_expect_str_eq(run.out, "0\n0\n50\n", "%s%s", run.out, run.err);
    cr_expect_eq(run_plumbline("test .").status, 0);
}

Test(mishaps, a_git_lfs_pointer_is_named_wherever_it_stands)
{
    static const char *const cases[][2] = {
        {"a.golden.png", ""},
        {"m.pmesh", "\"objects\": [{\"mesh\": \"m.pmesh\"}]"},
        {"m.glb", "\"objects\": [{\"mesh\": \"m.glb\"}]"},
        {"m.tres", "\"materials\": {\"m\": \"m.tres\"}"},
        {"m.gdshader", "\"materials\": {\"m\": \"m.gdshader\"}"},
        {"house.png", "\"buildings\": [{\"design\": \"house.png\"}]"},
        {"a.scene.json", ""},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        scratch_write("a.scene.json", format_text("{%s}", cases[i][1]));
        scratch_write(cases[i][0], "version https://git-lfs.github.com/spec/v1\noid sha256:0\n");
        const program_run run = run_plumbline("test a.scene.json");
        cr_expect(run.status != 0 &&
                      strstr(run.out, format_text("%s: this is a Git LFS pointer", cases[i][0])),
                  "%s%s", run.out, run.err);
    }
}

Test(mishaps, approve_leaves_a_golden_that_git_lfs_has_yet_to_fetch, .init = make_change)
{
    static const char pointer[] = "version https://git-lfs.github.com/spec/v1\noid sha256:0\n";
    const char *golden = scratch_write("a.golden.png", pointer);
    cr_expect_null(strstr(run_plumbline("test .").out, "approve"));
    expect_said(run_plumbline("approve ."), 1, "git lfs pull");
    cr_expect_str_eq(read_test_file(golden, NULL), pointer);
}

// Godot's stand-in kills the run that started it, or starts another while that one lives.
Test(mishaps, the_next_run_removes_the_temporary_folder_of_a_killed_one_and_no_other)
{
    write_flat_scene("a.scene.json", RED, NULL);
    scratch_write("tmp/plumbline-golden/mine", "");
    scratch_write("killing", "#!/bin/sh\nkill -KILL $PPID\n");
    scratch_write("nesting", "#!/bin/sh\n$RUN true\nls tmp | wc -l >during\n");
    const program_run run = run_shell(
        "chmod +x killing nesting; ln -s '" PLUMB_PROGRAM "' program; export TMPDIR=$PWD/tmp "
        "RUN='./program gpu a.scene.json --with godot --godot'; $RUN ./killing; ls tmp | wc -l; "
        "$RUN ./nesting; cat during; ls tmp");
    cr_expect_str_eq(run.out, "2\n2\nplumbline-golden\n", "%s%s", run.out, run.err);
}
