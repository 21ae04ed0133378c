#include "plumbline/judge.h"
#include "attribution.h"
#include "numbers.h"
#include "plumbline/files.h"
#include "suite_call.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_PRINTED = 10
};

static const plumb_option revision = {.name = "--rev",
                                      .value = "GIT_REV",
                                      .help = "take before, and all that it reads, from a commit"};
static const plumb_option markdown = {
    .name = "--markdown", .value = "FILE.md", .help = "write a summary for a pull request"};
static const plumb_option report = {
    .name = "--report", .value = "DIR", .help = "write an HTML report, with the pictures"};

static void print_item(const char *label, size_t index, size_t count, const char *text)
{
    if (index < MOST_PRINTED) {
        cli_print_detail(index == 0 ? label : "", text);
    } else if (index + 1 == count) {
        char rest[64];
        snprintf(rest, sizeof rest, "and %zu more, which --json lists", count - MOST_PRINTED);
        cli_print_detail("", rest);
    }
}

static void print_shot(const plumb_judged_shot *shot)
{
    static const char *const labels[PLUMB_OUTCOME_COUNT] = {
        [PLUMB_OUTCOME_ERROR] = "ERROR",     [PLUMB_OUTCOME_SAME] = "SAME",
        [PLUMB_OUTCOME_CHANGED] = "CHANGED", [PLUMB_OUTCOME_RESIZED] = "RESIZED",
        [PLUMB_OUTCOME_ADDED] = "ADDED",     [PLUMB_OUTCOME_REMOVED] = "REMOVED",
    };
    printf("%s %s: %s\n", labels[shot->outcome], shot->name, shot->headline);
    cli_print_attribution(shot->attribution);
    for (size_t i = 0; shot->attribution && i < shot->input_count; i++) {
        print_item("inputs:", i, shot->input_count, shot->inputs[i].summary);
    }
    for (size_t i = 0; i < shot->value_count; i++) {
        print_item("values:", i, shot->value_count, shot->values[i].summary);
    }
}

static void print_judgement(const plumb_judgement *all)
{
    for (size_t i = 0; i < all->count; i++) {
        if (all->shots[i].outcome != PLUMB_OUTCOME_SAME || all->count == 1) {
            print_shot(&all->shots[i]);
        }
    }
    for (size_t i = 0; i < all->unrun_count; i++) {
        const plumb_unrun_line *line = &all->unrun_lines[i];
        printf("NOT RUN %s:%d: %s\n", line->file, line->line, line->text);
    }
    for (size_t i = 0; i < all->note_count; i++) {
        printf("NOTE %s\n", all->notes[i]);
    }
}

static json_t *line_to_json(int line)
{
    return line > 0 ? json_integer(line) : json_null();
}

static json_t *list_moves(const plumb_judged_shot *shot)
{
    json_t *moves = json_array();
    for (size_t i = 0; i < shot->value_count; i++) {
        const plumb_moved_value *value = &shot->values[i];
        moves = plumb_json_append(
            moves,
            json_pack("{so so so sI s[ii] ss ss}", "name", plumb_json_text(value->name), "file",
                      plumb_json_text(value->file), "line", line_to_json(value->line), "pixels",
                      (json_int_t)value->pixels, "worst", value->x, value->y, "before",
                      value->before, "after", value->after));
    }
    return moves;
}

static json_t *list_inputs(const plumb_judged_shot *shot)
{
    json_t *inputs = json_array();
    for (size_t i = 0; i < shot->input_count; i++) {
        const plumb_changed_input *input = &shot->inputs[i];
        inputs = plumb_json_append(inputs,
                                   json_pack("{so so so so}", "path", plumb_json_text(input->path),
                                             "before", plumb_json_text(input->before), "after",
                                             plumb_json_text(input->after), "summary",
                                             plumb_json_text(input->summary)));
    }
    return inputs;
}

static bool add_name(json_t *names, const char *name)
{
    json_t *text = plumb_json_text(name);
    bool known = false;
    for (size_t i = 0; !known && i < json_array_size(names); i++) {
        known = json_equal(json_array_get(names, i), text);
    }
    const bool whole = known || json_array_append(names, text) == 0;
    json_decref(text);
    return whole;
}

// Adds to the keys that one shot and the whole run both have.
static bool add_totals(json_t *totals, const plumb_judged_shot *shot)
{
    const json_int_t pixels =
        json_integer_value(json_object_get(totals, "pixels")) + (json_int_t)shot->difference.pixels;
    bool whole = json_object_set_new(totals, "pixels", json_integer(pixels)) == 0 &&
                 cli_json_add_shares(totals, shot->attribution);
    for (size_t i = 0; whole && i < shot->value_count; i++) {
        whole = add_name(json_object_get(totals, "values"), shot->values[i].name);
    }
    return whole;
}

static plumb_status add_shot(json_t *totals, const plumb_judged_shot *shot, plumb_error *err)
{
    const char *outcome = plumb_outcome_name(shot->outcome);
    json_t *own = json_pack("{so ss so s[] so so}", "name", plumb_json_text(shot->name), "outcome",
                            outcome, "headline", plumb_json_text(shot->headline), "values", "moved",
                            list_moves(shot), "inputs", list_inputs(shot));
    bool whole = json_array_append_new(json_object_get(totals, "shots"), own) == 0 &&
                 add_totals(totals, shot);
    if (shot->outcome == PLUMB_OUTCOME_ADDED || shot->outcome == PLUMB_OUTCOME_REMOVED) {
        whole = whole && json_array_append_new(json_object_get(totals, outcome),
                                               plumb_json_text(shot->name)) == 0;
    } else if (shot->outcome != PLUMB_OUTCOME_ERROR) {
        whole = whole && add_totals(own, shot) &&
                json_object_update_new(own, cli_json_difference(&shot->difference)) == 0 &&
                (!shot->attribution ||
                 json_object_update_new(own, cli_json_attribution(shot->attribution)) == 0);
    }
    return whole ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status add_judgement(json_t *totals, const plumb_judgement *all, plumb_error *err)
{
    json_t *lines = json_array(), *notes = json_array();
    for (size_t i = 0; i < all->unrun_count; i++) {
        const plumb_unrun_line *line = &all->unrun_lines[i];
        lines = plumb_json_append(lines, json_pack("{so si so}", "file",
                                                   plumb_json_text(line->file), "line", line->line,
                                                   "text", plumb_json_text(line->text)));
    }
    for (size_t i = 0; i < all->note_count; i++) {
        notes = plumb_json_append(notes, plumb_json_text(all->notes[i]));
    }
    PLUMB_TRY(cli_json_merge(totals,
                             json_pack("{ss si s{} s{} s{} s[] s[] s[] so so s[]}", "summary",
                                       all->summary, "pixels", 0, "objects", "materials", "roles",
                                       "values", "added", "removed", "unrun_lines", lines, "notes",
                                       notes, "shots"),
                             err));
    for (size_t i = 0; i < all->count; i++) {
        PLUMB_TRY(add_shot(totals, &all->shots[i], err));
    }
    return PLUMB_OK;
}

// A shot that could not be judged makes the status 2, once the others have been told.
static plumb_status tell(plumb_call *call, const plumb_judgement *all, plumb_error *err)
{
    call->failed = all->outcomes[PLUMB_OUTCOME_SAME] < all->count;
    if (call->json) {
        PLUMB_TRY(add_judgement(call->json, all, err));
    } else {
        print_judgement(all);
        cli_print_report_place(plumb_call_value(call, &report));
        puts(all->summary);
    }
    for (size_t i = 0; i < all->count; i++) {
        if (all->shots[i].outcome == PLUMB_OUTCOME_ERROR) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s", all->shots[i].headline);
        }
    }
    return PLUMB_OK;
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    cli_progress progress = cli_progress_start();
    plumb_judge_options options = {.revision = plumb_call_value(call, &revision),
                                   .markdown_path = plumb_call_value(call, &markdown),
                                   .report_folder = plumb_call_value(call, &report),
                                   .progress = cli_progress_update,
                                   .user = &progress};
    PLUMB_TRY(plumb_call_context_options(call, &options.context, err));
    PLUMB_TRY(plumb_call_shot_options(call, &options.shots, err));
    options.shots.originals = plumb_call_value(call, &plumb_option_originals) != NULL;
    options.filters = plumb_call_values(call, &cli_filter, &options.filter_count);
    const char *before = plumb_call_operand(call, 0), *after = plumb_call_operand(call, 1);
    if (!after && !options.revision && options.shots.set_count == 0) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "nothing to judge %s against: give a second path, --rev or --set",
                          before);
    }
    if (after && !options.revision && !strchr(after, '/') &&
        !plumb_path_has_extension(after, ".json") &&
        plumb_file_kind_of(after) == PLUMB_FILE_ABSENT) {
        return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND,
                          "%s: no such file or folder; a Git revision goes after --rev", after);
    }
    plumb_judgement *judgement = NULL;
    plumb_status status =
        plumb_judge_run(call->registry, before, after ? after : before, &options, &judgement, err);
    cli_progress_end(&progress);
    status = status == PLUMB_OK ? tell(call, judgement, err) : status;
    plumb_judgement_destroy(judgement);
    return status;
}

const plumb_command cli_judge = {
    .name = "judge",
    .operands = "BEFORE [AFTER]",
    .operand_count = 2,
    .optional_operands = 1,
    .summary = "say what a change did: which pixels, on what, and why",
    .details =
        "Draws every shot of two scenes, or of two folders of them, and explains each that\n"
        "differs. With one path, before comes from --rev, or after from --set. --size, --view\n"
        "and --originals apply to both sides. No golden is read or written.",
    .options = (const plumb_option *const[]){&revision, PLUMB_SHOT_OPTIONS, &cli_filter,
                                             &plumb_option_originals, &markdown, &report,
                                             PLUMB_CONTEXT_OPTIONS, NULL},
    .run = run,
};
