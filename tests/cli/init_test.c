#include "cli/expect.h"
#include "plumbline/version.h"

#define WORKFLOW ".github/workflows/plumbline.yml"
#define GIT "git -c user.name=test -c user.email=test@example.invalid "

Test(init, starts_a_suite_that_passes_and_replaces_nothing)
{
    expect_output(run_plumbline("init"), 0, "created shots/first.plain.golden.png");
    expect_output(run_plumbline("test ."), 0, "4 passed, 0 failed");
    cr_expect_eq(run_plumbline("lint shots").status, 0);
    cr_expect_eq(run_plumbline("coverage shots").status, 0);
    cr_expect(
        strstr(read_test_file(scratch_path(WORKFLOW), NULL), "VERSION: \"" PLUMB_VERSION "\""));
    expect_refusal(run_plumbline("init"), "shots is there already");
    run_shell("rm -r shots");
    expect_refusal(run_plumbline("init"), "plumbline.yml is there already");
    cr_expect_not(scratch_has("shots"));
}

Test(init, refuses_a_folder_from_which_no_workflow_would_run)
{
    run_shell("git init -q . && mkdir game");
    expect_refusal(run_shell("cd game && " PLUMB_PROGRAM " init"), "only from the top");
    cr_expect_not(scratch_has("game/shots"));
}

// Runs the one long script of a job in `folder`, as a runner would.
static program_run run_job(const char *job, const char *folder, const char *variables)
{
    return run_shell(format_text("export RUNNER_TEMP=$PWD/temp GITHUB_ACTOR=someone %s; "
                                 "export SUITE=$(sed -n 's/^  SUITE: //p' work/" WORKFLOW "); "
                                 "export GITHUB_STEP_SUMMARY=$PWD/summary; "
                                 "sed -n '/^  %s:$/,/^$/p' work/" WORKFLOW
                                 " | sed -n '/run: |/,/^      - /p' | "
                                 "grep '^          ' >script && cd %s && bash -e ../script",
                                 variables, job, folder));
}

Test(init, the_workflow_takes_a_pull_request_from_red_to_green)
{
    cr_assert_eq(
        run_shell("mkdir temp && cp " PLUMB_PROGRAM " temp/ && git init -q --bare origin && "
                  "git clone -q origin work && cd work && " GIT "commit -q --allow-empty -m a && "
                  "git tag empty && ../temp/plumbline init && mkdir golden && cp shots/first.* "
                  "golden/ && git add . && " GIT "commit -qm b && "
                  "git tag base && git push -qu origin HEAD")
            .status,
        0);
    cr_expect_eq(run_job("judge", "work", "BASE=empty").status, 0);
    run_shell("cd work && sed -i 's/vec3(0.85)/vec3(0.8)/' shots/first.gdshader && " GIT
              "commit -qam c");
    cr_expect_eq(run_job("judge", "work", "BASE=base").status, 0);
    const char *summary = read_test_file(scratch_path("summary"), NULL);
    cr_expect(strstr(summary, "adds the suite") && strstr(summary, "first.gdshader:10"), "%s",
              summary);

    for (int shard = 1; shard <= 2; shard++) {
        cr_expect_eq(run_job("test", "work", format_text("SHARD=%d/2", shard)).status, 1);
        run_shell(format_text("mkdir -p temp/parts && mv temp/part temp/parts/%d", shard));
    }
    expect_output(run_job("verdict", "temp", "SHARDS=failure"), 1, "5 passed, 3 failed");
    cr_expect_eq(run_job("approve", "work", "RUN=7").status, 0);
    run_shell("git clone -q origin fresh");
    expect_output(run_shell("rm -r temp/parts && cd fresh && " PLUMB_PROGRAM
                            " test . --report ../temp/parts/1"),
                  0, "8 passed");
    cr_expect_eq(run_job("verdict", "temp", "SHARDS=success").status, 0);
    cr_expect_eq(run_job("verdict", "temp", "SHARDS=cancelled").status, 1);
}
