#include "attribution.h"
#include "suite_call.h"

#include <stdio.h>

static const plumb_option originals = {
    .name = "--originals", .help = "also fail where a C port differs from its .gdshader"};
static const plumb_option report = {.name = "--report",
                                    .value = "DIR",
                                    .help =
                                        "write an HTML report here, and the images of failures"};
static const plumb_option watch = {.name = "--watch",
                                   .help = "run again whenever an input changes"};

static void print_failure(const plumb_case *result)
{
    printf("FAIL %s: %s\n", result->name, result->message);
    cli_print_attribution(result->attribution);
    cli_print_detail("cause:", result->cause_message);
    const bool compared = result->diff_path && result->verdict != PLUMB_VERDICT_DRIFTED;
    cli_print_detail("golden:", compared ? result->golden_path : NULL);
    cli_print_detail("actual:", result->actual_path);
    cli_print_detail("diff:", result->diff_path);
    if (result->approve_command) {
        printf("  If the new picture is right:\n    %s\n", result->approve_command);
    }
}

static void print_results(const plumb_call *call, const plumb_results *results)
{
    size_t by_renderer = 0;
    for (size_t i = 0; i < results->count; i++) {
        by_renderer += results->cases[i].cause == PLUMB_CHANGE_RENDERER;
        if (!plumb_verdict_passes(results->cases[i].verdict)) {
            print_failure(&results->cases[i]);
        }
        cli_print_snapshot_notes(&results->cases[i]);
    }
    if (by_renderer > 0) {
        printf("The renderer alone changed %zu of them, which \"approve --migrate\" accepts.\n",
               by_renderer);
    }
    cli_print_report_place(plumb_call_value(call, &report));
    printf("%zu passed, %zu failed\n", results->count - results->failed, results->failed);
}

static plumb_status run_once(plumb_call *call, plumb_watch *inputs, plumb_error *err)
{
    const plumb_suite_options options = {
        .mode = plumb_call_value(call, &originals) ? PLUMB_SUITE_ORIGINALS : PLUMB_SUITE_TEST,
        .report_folder = plumb_call_value(call, &report),
        .watch = inputs,
    };
    plumb_results *results = NULL;
    PLUMB_TRY(cli_run_suite(call, options, &results, err));
    call->failed = results->failed > 0;
    if (!call->json) {
        print_results(call, results);
    }
    plumb_results_destroy(results);
    return PLUMB_OK;
}

// Only the first run's error ends it: later, a file may just be in the middle of being saved.
static plumb_status run_at_each_change(plumb_call *call, plumb_error *err)
{
    if (call->json) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "--watch never ends, so it has no --json");
    }
    for (bool first = true;; first = false) {
        plumb_watch *inputs = NULL;
        PLUMB_TRY(plumb_watch_create(plumb_call_operand(call, 0), &inputs, err));
        const plumb_status status = run_once(call, inputs, err);
        if (status != PLUMB_OK && first) {
            plumb_watch_destroy(inputs);
            return status;
        }
        if (status != PLUMB_OK) {
            printf("FAIL %s\n", err->message);
        }
        puts("Waiting for a change; Ctrl+C ends.\n");
        fflush(stdout);
        plumb_watch_wait(inputs);
        plumb_watch_destroy(inputs);
    }
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    return plumb_call_value(call, &watch) ? run_at_each_change(call, err)
                                          : run_once(call, NULL, err);
}

const plumb_command cli_test = {
    .name = "test",
    .operands = "DIR",
    .operand_count = 1,
    .summary = "compare every shot with its golden",
    .details =
        "Draws every shot of every NAME.scene.json under DIR, or of one scene file, and compares "
        "it\n"
        "exactly with NAME.golden.png or NAME.SHOT.golden.png beside it. Writes no golden. A "
        "golden\n"
        "that is missing, unreadable, of another size or of no shot fails, and so does a run that\n"
        "finds no shot.",
    .options =
        (const plumb_option *const[]){&cli_filter, &plumb_option_shot, &cli_shard, &originals,
                                      &cli_junit, &report, &watch, PLUMB_CONTEXT_OPTIONS, NULL},
    .refused = cli_changes,
    .refusal = cli_changes_refusal,
    .run = run,
};
