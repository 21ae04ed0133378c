#include "suite_call.h"

#include "attribution.h"

#include <stdio.h>

enum {
    MAX_SHARDS = 1000000
};

const plumb_option cli_shard = {
    .name = "--shard", .value = "I/N", .help = "only the I-th of N parts, counted from 1"};
const plumb_option cli_junit = {
    .name = "--junit", .value = "FILE", .help = "write the results as JUnit XML"};
const plumb_option cli_filter = {.name = "--filter",
                                 .value = "GLOB",
                                 .help = "only the scenes or shots whose names match",
                                 .repeats = true};

const plumb_option *const cli_changes[] = {&plumb_option_set, &plumb_option_size,
                                           &plumb_option_view, &plumb_option_frame, NULL};
const char cli_changes_refusal[] =
    "a golden shows its scene as the file has it; add the change to the scene's \"shots\"";

void cli_print_snapshot_notes(const plumb_case *result)
{
    if (result->switched_off) {
        printf("NOTE %s: " PLUMB_SWITCHED_OFF "%s\n", result->name, result->switched_off);
    }
    if (result->disagreement) {
        printf("NOTE %s: " PLUMB_DISAGREEMENT "%s\n", result->name, result->disagreement);
    }
}

static json_t *case_to_json(const plumb_case *result)
{
    const char *const texts[][2] = {
        {"name", result->name},
        {"verdict", plumb_verdict_name(result->verdict)},
        {"message", result->message},
        {"failed_checks", result->failed_checks},
        {"switched_off", result->switched_off},
        {"disagreement", result->disagreement},
        {"scene", result->scene_path},
        {"shot", result->shot},
        {"golden", result->golden_path},
        {"actual", result->actual_path},
        {"diff", result->diff_path},
        {"approve", result->approve_command},
        {"cause", plumb_change_name(result->cause)},
        {"cause_message", result->cause_message},
    };
    json_t *object = json_object();
    bool whole = true;
    for (size_t i = 0; i < PLUMB_COUNT(texts); i++) {
        whole =
            whole && json_object_set_new(object, texts[i][0], plumb_json_text(texts[i][1])) == 0;
    }
    whole = whole && json_object_set_new(object, "blank", json_boolean(result->blank)) == 0;
    // A count of 0 would read as a match where nothing was compared.
    if (result->verdict == PLUMB_VERDICT_SAME || result->difference.pixels > 0) {
        whole =
            whole && json_object_update_new(object, cli_json_difference(&result->difference)) == 0;
    }
    if (result->attribution) {
        whole =
            whole && json_object_update_new(object, cli_json_attribution(result->attribution)) == 0;
    }
    if (!whole) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static plumb_status add_cases(const plumb_call *call, const plumb_results *results,
                              plumb_error *err)
{
    json_t *totals =
        json_pack("{sI sI s[]}", "passed", (json_int_t)(results->count - results->failed), "failed",
                  (json_int_t)results->failed, "cases");
    PLUMB_TRY(cli_json_merge(call->json, totals, err));
    json_t *cases = json_object_get(call->json, "cases");
    for (size_t i = 0; i < results->count; i++) {
        if (json_array_append_new(cases, case_to_json(&results->cases[i])) != 0) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    return PLUMB_OK;
}

plumb_status cli_suite_options(const plumb_call *call, plumb_suite_options *options,
                               plumb_error *err)
{
    int part[2] = {0};
    PLUMB_TRY(plumb_call_numbers(call, &cli_shard, '/', MAX_SHARDS, 2, part, err));
    options->shard = part[0];
    options->shard_count = part[1];
    options->filters = plumb_call_values(call, &cli_filter, &options->filter_count);
    options->program = call->program;
    options->shot = plumb_call_value(call, &plumb_option_shot);
    options->junit_path = plumb_call_value(call, &cli_junit);
    return plumb_call_context_options(call, &options->context, err);
}

plumb_status cli_run_suite(const plumb_call *call, plumb_suite_options options, plumb_results **out,
                           plumb_error *err)
{
    PLUMB_TRY(cli_suite_options(call, &options, err));
    cli_progress progress = cli_progress_start();
    options.progress = cli_progress_update;
    options.user = &progress;
    plumb_status status =
        plumb_suite_run(call->registry, plumb_call_operand(call, 0), &options, out, err);
    cli_progress_end(&progress);
    if (status == PLUMB_OK && call->json) {
        status = add_cases(call, *out, err);
    }
    if (status != PLUMB_OK) {
        plumb_results_destroy(*out);
    }
    return status;
}
