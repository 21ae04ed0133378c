#include "audit_call.h"
#include "plumbline/text.h"

#include <stdio.h>
#include <string.h>

static const plumb_option engine = {
    .name = "--engine", .help = "also cover `standard`, which is Godot's code and not the game's"};

static plumb_status add_json(const plumb_call *call, const plumb_coverage *coverage,
                             plumb_error *err)
{
    json_t *branches = json_array();
    for (size_t i = 0; i < coverage->branch_count; i++) {
        const plumb_branch_gap *gap = &coverage->branches[i];
        branches =
            plumb_json_append(branches, json_pack("{ss so si}", "kind", gap->kind, "file",
                                                  plumb_json_text(gap->file), "line", gap->line));
    }
    json_t *params = json_array();
    for (size_t i = 0; i < coverage->param_count; i++) {
        const plumb_param_gap *gap = &coverage->params[i];
        params = plumb_json_append(params,
                                   json_pack("{so so so}", "shader", plumb_json_text(gap->shader),
                                             "name", plumb_json_text(gap->name), "line",
                                             gap->line ? json_integer(gap->line) : json_null()));
    }
    return cli_json_merge(call->json,
                          json_pack("{sI so so}", "shots", (json_int_t)coverage->shot_count,
                                    "branches", branches, "parameters", params),
                          err);
}

static const char *words_for(const char *kind)
{
    static const char *const words[][2] = {
        {"if", "runs the body of this if"},
        {"else", "runs this else"},
        {"ternary_true", "takes the first side of this ?:"},
        {"ternary_false", "takes the second side of this ?:"},
        {"case", "runs this case"},
        {"loop", "runs the body of this loop"},
        {"function", "runs this function"},
        {"after_jump", "gets as far as this statement"},
        {"variant", "compiles this variant"},
        {"shader", "uses this shader"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(words); i++) {
        if (strcmp(words[i][0], kind) == 0) {
            return words[i][1];
        }
    }
    return kind;
}

// Gives how many it printed.
static size_t print_gaps(const plumb_coverage *coverage, bool of_ports)
{
    size_t printed = 0;
    for (size_t i = 0; i < coverage->branch_count; i++) {
        const plumb_branch_gap *gap = &coverage->branches[i];
        if (gap->of_port == of_ports) {
            printf("%s:%d: no shot %s\n", gap->file, gap->line, words_for(gap->kind));
            printed++;
        }
    }
    for (size_t i = 0; i < coverage->param_count; i++) {
        const plumb_param_gap *gap = &coverage->params[i];
        if (gap->of_port != of_ports) {
            continue;
        }
        printf("%s", gap->shader);
        if (gap->line) {
            printf(":%d", gap->line);
        }
        printf(": no shot notices a nudge of \"%s\"\n", gap->name);
        printed++;
    }
    return printed;
}

// The suite's own shaders come last, where they are seen.
static void print_coverage(const plumb_coverage *coverage)
{
    if (print_gaps(coverage, true) > 0) {
        printf("The gaps above are in C ports; --no-ports leaves them out.\n\n");
    }
    print_gaps(coverage, false);
    printf("%zu branch%s not run and %zu of %zu parameter%s not noticed, in %zu shot%s\n",
           coverage->branch_count, coverage->branch_count == 1 ? "" : "es", coverage->param_count,
           coverage->param_total, plumb_plural(coverage->param_total), coverage->shot_count,
           plumb_plural(coverage->shot_count));
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    cli_progress progress = cli_progress_start();
    plumb_audit_options options;
    PLUMB_TRY(cli_audit_options(call, &progress, &options, err));
    options.covers_engine = plumb_call_value(call, &engine) != NULL;
    plumb_coverage *coverage = NULL;
    plumb_status status =
        plumb_suite_coverage(call->registry, plumb_call_operand(call, 0), &options, &coverage, err);
    cli_progress_end(&progress);
    PLUMB_TRY(status);
    call->failed = coverage->branch_count + coverage->param_count > 0;
    if (call->json) {
        status = add_json(call, coverage, err);
    } else {
        print_coverage(coverage);
    }
    plumb_coverage_destroy(coverage);
    return status;
}

const plumb_command cli_coverage = {
    .name = "coverage",
    .operands = "DIR",
    .operand_count = 1,
    .summary = "find shader code and parameters that no golden guards",
    .details =
        "Lists the branches that no shot under DIR runs for a visible pixel, and the parameters\n"
        "that can be nudged with no shot changing. Fails if there is any.",
    .options = (const plumb_option *const[]){&engine, &cli_no_ports, &cli_filter,
                                             &plumb_option_shot, PLUMB_CONTEXT_OPTIONS, NULL},
    .refused = cli_changes,
    .refusal = cli_changes_refusal,
    .run = run,
};
