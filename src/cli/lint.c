#include "audit_call.h"
#include "plumbline/text.h"

#include <stdio.h>

static const plumb_option maps = {.name = "--maps",
                                  .alias = "-o",
                                  .value = "DIR",
                                  .help =
                                      "write a picture of each hazard's pixels into this folder"};

static const plumb_option report = {
    .name = "--report", .value = "DIR", .help = "write a page that shows them into this folder"};

static json_t *hazard_to_json(const plumb_shot_hazard *found)
{
    const plumb_hazard *hazard = &found->hazard;
    const plumb_region box = hazard->box;
    return json_pack("{ss so si sI so s[iiii] ss so}", "kind", hazard->kind, "file",
                     plumb_json_text(hazard->file), "line", hazard->line, "pixels",
                     (json_int_t)hazard->pixels, "shot", plumb_json_text(found->shot), "box", box.x,
                     box.y, box.width, box.height, "advice", hazard->advice, "map",
                     plumb_json_text(found->map_path));
}

static plumb_status add_json(const plumb_call *call, const plumb_lint *lint, plumb_error *err)
{
    json_t *hazards = json_array();
    for (size_t i = 0; i < lint->count; i++) {
        hazards = plumb_json_append(hazards, hazard_to_json(&lint->hazards[i]));
    }
    return cli_json_merge(
        call->json, json_pack("{sI so}", "shots", (json_int_t)lint->shot_count, "hazards", hazards),
        err);
}

static void print_lint(const plumb_lint *lint)
{
    for (const plumb_shot_hazard *each = lint->hazards; each && each < lint->hazards + lint->count;
         each++) {
        const plumb_hazard *hazard = &each->hazard;
        printf("%s:%d: %s reaches %zu pixel%s of %s\n  %s\n", hazard->file, hazard->line,
               hazard->kind, hazard->pixels, plumb_plural(hazard->pixels), each->shot,
               hazard->advice);
        if (each->map_path) {
            printf("  map: %s\n", each->map_path);
        }
    }
    printf("%zu hazard%s in %zu shot%s\n", lint->count, plumb_plural(lint->count), lint->shot_count,
           plumb_plural(lint->shot_count));
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    cli_progress progress = cli_progress_start();
    plumb_audit_options options;
    PLUMB_TRY(cli_audit_options(call, &progress, &options, err));
    options.suite.report_folder = plumb_call_value(call, &report);
    plumb_lint *lint = NULL;
    plumb_status status = plumb_suite_lint(call->registry, plumb_call_operand(call, 0), &options,
                                           plumb_call_value(call, &maps), &lint, err);
    cli_progress_end(&progress);
    PLUMB_TRY(status);
    call->failed = lint->count > 0;
    if (call->json) {
        status = add_json(call, lint, err);
    } else {
        print_lint(lint);
        cli_print_report_place(options.suite.report_folder);
    }
    plumb_lint_destroy(lint);
    return status;
}

const plumb_command cli_lint = {
    .name = "lint",
    .operands = "SCENE_OR_DIR",
    .operand_count = 1,
    .summary = "find shader results that differ between GPUs",
    .details =
        "Runs every shot and lists each line whose result is undefined or hangs on precision, if\n"
        "it reaches a pixel: NaNs, pow() of a negative, uninitialised reads, bad indices,\n"
        "derivatives in divergent flow, sine hashes and more. Fails if there is any.",
    .options = (const plumb_option *const[]){&maps, &report, &cli_no_ports, &cli_filter,
                                             PLUMB_SHOT_OPTIONS, PLUMB_CONTEXT_OPTIONS, NULL},
    .run = run,
};
