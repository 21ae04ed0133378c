#include "suite/judge_report.h"

#include <stdlib.h>

plumb_status plumb_report_add_judged(plumb_report *report, const plumb_judged_shot *judged,
                                     plumb_context *context, const plumb_shot *shot,
                                     plumb_image *const images[2], plumb_error *err)
{
    const char **lines = calloc(judged->input_count + judged->value_count + 1, sizeof *lines);
    if (!lines) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < judged->input_count; i++) {
        lines[i] = judged->inputs[i].summary;
    }
    for (size_t i = 0; i < judged->value_count; i++) {
        lines[judged->input_count + i] = judged->values[i].summary;
    }
    const plumb_report_list lists[] = {
        {"Inputs that changed", lines, judged->input_count},
        {"Values that moved, first ones first", lines + judged->input_count, judged->value_count},
    };
    const bool same = judged->outcome == PLUMB_OUTCOME_SAME;
    const bool drawn = !same && judged->outcome != PLUMB_OUTCOME_ERROR;
    const plumb_report_entry entry = {
        .name = judged->name,
        .verdict = plumb_outcome_name(judged->outcome),
        .outcome = same ? PLUMB_REPORT_PASSED : PLUMB_REPORT_FAILED,
        .message = judged->headline,
        .before = {.label = "before", .image = drawn ? images[0] : NULL},
        .after = {.label = "after", .image = drawn ? images[1] : NULL},
        .attribution = judged->attribution,
        .lists = lists + (judged->input_count == 0),
        .list_count = (size_t)(judged->input_count > 0) + (judged->value_count > 0),
        .context = context,
        .shot = drawn ? shot : NULL,
    };
    const plumb_status status = plumb_report_add(report, &entry, err);
    free(lines);
    return status;
}

plumb_status plumb_report_finish_judgement(plumb_report *report, const plumb_judgement *judgement,
                                           plumb_error *err)
{
    for (size_t i = 0; i < judgement->unrun_count; i++) {
        const plumb_unrun_line *line = &judgement->unrun_lines[i];
        plumb_error note;
        plumb_error_set(&note, "No shot runs the changed line %s:%d: %s", line->file, line->line,
                        line->text);
        PLUMB_TRY(plumb_report_note(report, note.message, err));
    }
    for (size_t i = 0; i < judgement->note_count; i++) {
        PLUMB_TRY(plumb_report_note(report, judgement->notes[i], err));
    }
    return plumb_report_finish(report, 0, err);
}
