#include "cli.h"

#include "plumbline/report.h"

#include <stdio.h>
#include <stdlib.h>

static const plumb_option report = {
    .name = "--report", .value = "DIR", .help = "where to write the joined report"};

static plumb_status add_json(json_t *object, const plumb_merged *merged, plumb_error *err)
{
    json_t *failures = json_array();
    for (size_t i = 0; i < merged->failed; i++) {
        failures = plumb_json_append(
            failures, json_pack("{so so}", "name", plumb_json_text(merged->failures[i].name),
                                "message", plumb_json_text(merged->failures[i].message)));
    }
    return cli_json_merge(object,
                          json_pack("{sI sI sI so}", "passed", (json_int_t)merged->passed, "failed",
                                    (json_int_t)merged->failed, "skipped",
                                    (json_int_t)merged->skipped, "failures", failures),
                          err);
}

static void print_merged(const plumb_merged *merged)
{
    for (size_t i = 0; i < merged->failed; i++) {
        printf("FAIL %s: %s\n", merged->failures[i].name, merged->failures[i].message);
    }
    printf("%zu passed, %zu failed, %zu skipped\n", merged->passed, merged->failed,
           merged->skipped);
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    if (!plumb_call_value(call, &report)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "merge needs --report DIR");
    }
    size_t count = 0;
    const char *const *shards = plumb_call_values(call, NULL, &count);
    plumb_merged *merged = NULL;
    PLUMB_TRY(plumb_report_merge(shards, count, plumb_call_value(call, &report), &merged, err));
    call->failed = merged->failed > 0;
    plumb_status status = PLUMB_OK;
    if (call->json) {
        status = add_json(call->json, merged, err);
    } else {
        print_merged(merged);
    }
    free(merged);
    return status;
}

const plumb_command cli_merge = {
    .name = "merge",
    .operands = "SHARD_DIR...",
    .operand_count = 1,
    .last_operand_repeats = true,
    .summary = "join the reports of a run's shards",
    .details = "Each SHARD_DIR is the --report folder of one --shard I/N run. Fails if a shot "
               "failed, or if a\n"
               "shard is missing, unfinished, given twice or of another run.",
    .options = (const plumb_option *const[]){&report, NULL},
    .run = run,
};
