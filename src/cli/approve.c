#include "attribution.h"
#include "suite_call.h"

#include <stdio.h>

static const plumb_option from = {.name = "--from",
                                  .value = "REPORT_DIR",
                                  .help = "take the pictures of a test's report, and draw none"};
static const plumb_option migrate = {
    .name = "--migrate", .help = "only the failures that a newer renderer alone has caused"};
static const plumb_option record = {
    .name = "--record", .help = "change no pixel: renew the records of the goldens that pass"};
static const plumb_option anyway = {
    .name = "--anyway", .help = "even a snapshot that did not match Godot's screenshot"};

static size_t count_of(const plumb_results *results, plumb_verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < results->count; i++) {
        count += results->cases[i].verdict == verdict;
    }
    return count;
}

static void print_case(const plumb_case *result)
{
    if (result->verdict == PLUMB_VERDICT_CREATED) {
        printf("created %s\n", result->golden_path);
    } else if (result->verdict == PLUMB_VERDICT_UPDATED) {
        printf("updated %s: %s\n", result->golden_path, result->message);
    } else if (result->verdict == PLUMB_VERDICT_ORPHANED) {
        printf("warning: %s\n", result->message);
    } else if (result->verdict != PLUMB_VERDICT_SAME) {
        printf("FAIL %s: %s\n", result->name, result->message);
        cli_print_detail("cause:", result->cause_message);
    }
    cli_print_snapshot_notes(result);
    if (result->failed_checks) {
        printf("warning: %s will still fail its test: %s\n", result->name, result->failed_checks);
    }
    if (result->blank) {
        printf("warning: %s is blank: all its pixels have one colour, so it tests little\n",
               result->name);
    }
}

static void print_results(const plumb_results *results)
{
    for (size_t i = 0; i < results->count; i++) {
        print_case(&results->cases[i]);
    }
    printf("%zu created, %zu updated, %zu unchanged\n", count_of(results, PLUMB_VERDICT_CREATED),
           count_of(results, PLUMB_VERDICT_UPDATED), count_of(results, PLUMB_VERDICT_SAME));
}

static plumb_status first_error(const plumb_results *results, plumb_error *err)
{
    for (size_t i = 0; i < results->count; i++) {
        const plumb_case *result = &results->cases[i];
        if (result->verdict == PLUMB_VERDICT_ERROR) {
            const bool more = count_of(results, PLUMB_VERDICT_ERROR) > 1;
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "could not approve %s%s: %s", result->name,
                              more ? ", among others" : "", result->message);
        }
    }
    return PLUMB_OK;
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    plumb_suite_options options = {.mode = PLUMB_SUITE_APPROVE,
                                   .approve_from = plumb_call_value(call, &from),
                                   .approves_anyway = plumb_call_value(call, &anyway) != NULL};
    const bool migrating = plumb_call_value(call, &migrate),
               recording = plumb_call_value(call, &record);
    if (migrating + recording + (options.approve_from != NULL) > 1) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "give only one of --from, --migrate and --record");
    }
    options.mode = migrating ? PLUMB_SUITE_MIGRATE : options.mode;
    options.mode = recording ? PLUMB_SUITE_RECORD : options.mode;
    plumb_results *results = NULL;
    PLUMB_TRY(cli_run_suite(call, options, &results, err));
    if (!call->json) {
        print_results(results);
    }
    call->failed = results->failed > count_of(results, PLUMB_VERDICT_ORPHANED);
    const plumb_status status = first_error(results, err);
    plumb_results_destroy(results);
    return status;
}

const plumb_command cli_approve = {
    .name = "approve",
    .operands = "DIR",
    .operand_count = 1,
    .summary = "accept the present pictures as the goldens",
    .details =
        "Draws the shots under DIR, or those of one scene file, and writes each golden that is\n"
        "missing or differs. Points out blank frames and the goldens of no shot. Deletes no "
        "golden.",
    .options = (const plumb_option *const[]){&cli_filter, &plumb_option_shot, &from, &migrate,
                                             &record, &anyway, PLUMB_CONTEXT_OPTIONS, NULL},
    .refused = cli_changes,
    .refusal = cli_changes_refusal,
    .run = run,
};
