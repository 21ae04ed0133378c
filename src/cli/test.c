#include "attribution.h"
#include "suite_call.h"

#include <stdio.h>
#include <stdlib.h>

static const cli_option originals = {.name = "--originals",
                                     .help = "also fail where a C port differs from its .gdshader"};
static const cli_option report = {.name = "--report",
                                  .value = "DIR",
                                  .help =
                                      "put the images of failures here, not beside the goldens"};

static plumb_status print_failure(const cli_call *call, const plumb_case *result, plumb_error *err)
{
    printf("FAIL %s: %s\n", result->name, result->message);
    cli_print_attribution(result->attribution);
    const bool compared = result->diff_path && result->verdict != PLUMB_VERDICT_DRIFTED;
    cli_print_detail("golden:", compared ? result->golden_path : NULL);
    cli_print_detail("actual:", result->actual_path);
    cli_print_detail("diff:", result->diff_path);
    if (!result->approvable) {
        return PLUMB_OK;
    }
    char *command = cli_approve_command(call, result);
    if (!command) {
        return PLUMB_FAIL_MEMORY(err);
    }
    printf("  If the new picture is right:\n    %s\n", command);
    free(command);
    return PLUMB_OK;
}

static plumb_status print_results(const cli_call *call, const plumb_results *results,
                                  plumb_error *err)
{
    for (size_t i = 0; i < results->count; i++) {
        if (!plumb_verdict_passes(results->cases[i].verdict)) {
            PLUMB_TRY(print_failure(call, &results->cases[i], err));
        }
    }
    printf("%zu passed, %zu failed\n", results->count - results->failed, results->failed);
    return PLUMB_OK;
}

static plumb_status run(cli_call *call, plumb_error *err)
{
    const plumb_suite_options options = {
        .mode = cli_value(call, &originals) ? PLUMB_SUITE_ORIGINALS : PLUMB_SUITE_TEST,
        .report_folder = cli_value(call, &report),
    };
    plumb_results *results = NULL;
    PLUMB_TRY(cli_run_suite(call, options, &results, err));
    call->failed = results->failed > 0;
    const plumb_status status = call->json ? PLUMB_OK : print_results(call, results, err);
    plumb_results_destroy(results);
    return status;
}

const cli_command cli_test = {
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
    .options = (const cli_option *const[]){&cli_filter, &cli_shot, &cli_shard, &originals,
                                           &cli_junit, &report, CLI_CONTEXT_OPTIONS, NULL},
    .refused = cli_changes,
    .refusal = cli_changes_refusal,
    .run = run,
};
