// The HTML report of a finished run, from its cases and the images that they left.
#include "suite/suite.h"

static plumb_report_outcome outcome_of(plumb_verdict verdict)
{
    if (verdict == PLUMB_VERDICT_SKIPPED) {
        return PLUMB_REPORT_SKIPPED;
    }
    return plumb_verdict_passes(verdict) ? PLUMB_REPORT_PASSED : PLUMB_REPORT_FAILED;
}

static void set_pictures(const plumb_case *result, const plumb_gpu_case *gpu,
                         plumb_report_entry *entry)
{
    const char *after = result->verdict == PLUMB_VERDICT_DRIFTED ? "originals" : "actual";
    entry->before = (plumb_report_picture){gpu ? "reference" : "golden", NULL, result->golden_path};
    entry->after =
        (plumb_report_picture){gpu ? gpu->source.name : after, NULL, result->actual_path};
    if (gpu) {
        entry->map = (plumb_report_picture){PLUMB_GPU_MAP_LEGEND, NULL, result->diff_path};
    }
}

// One line for each class that has pixels. Returns false when memory runs out.
static bool list_classes(plumb_arena *arena, const plumb_gpu_finding *finding,
                         plumb_report_list *out)
{
    const char **lines = PLUMB_NEW(arena, const char *, PLUMB_GPU_CLASS_COUNT);
    *out = (plumb_report_list){"Pixels by class", lines, 0};
    for (plumb_gpu_class kind = 0; lines && kind < PLUMB_GPU_CLASS_COUNT; kind++) {
        if (finding->classes[kind] > 0) {
            lines[out->count] = plumb_arena_format(arena, "%s: %zu", plumb_gpu_class_name(kind),
                                                   finding->classes[kind]);
            if (!lines[out->count++]) {
                return false;
            }
        }
    }
    return lines != NULL;
}

static plumb_status note_source(plumb_report *report, const plumb_gpu_source *source,
                                plumb_error *err)
{
    plumb_error note;
    plumb_error_set(&note, "Source %s: %s%s%s. A pass means: %s.", source->name, source->versions,
                    source->software ? " (a software renderer, not a GPU)" : "",
                    source->unmodelled ? ", which is not the modelled Godot" : "", source->meaning);
    return plumb_report_note(report, note.message, err);
}

static plumb_status add_case(const plumb_suite *suite, const plumb_suite_reporting *from,
                             size_t index, plumb_error *err)
{
    const plumb_case *result = &from->results->cases[index];
    const plumb_gpu_case *gpu = from->gpu && from->gpu[index].compared ? &from->gpu[index] : NULL;
    plumb_report_list list = {"Since it was approved", &result->cause_message,
                              result->cause_message != NULL};
    plumb_report_entry entry = {
        .name = result->name,
        .verdict = plumb_verdict_name(result->verdict),
        .outcome = outcome_of(result->verdict),
        .message = result->message,
        .approve = result->approve_command,
        .attribution = result->attribution,
        .lists = &list,
        .list_count = 1,
        .context = from->context,
    };
    if (gpu) {
        PLUMB_TRY(note_source(suite->report, &gpu->source, err));
        if (!list_classes(suite->arena, &gpu->finding, &list)) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    const char *const notes[][2] = {{PLUMB_SWITCHED_OFF, result->switched_off},
                                    {PLUMB_DISAGREEMENT, result->disagreement}};
    for (size_t i = 0; i < PLUMB_COUNT(notes); i++) {
        if (notes[i][1]) {
            plumb_error note;
            plumb_error_set(&note, "%s: %s%s", result->name, notes[i][0], notes[i][1]);
            PLUMB_TRY(plumb_report_note(suite->report, note.message, err));
        }
    }
    plumb_shot *shot = NULL;
    if (result->actual_path && index < suite->shots.count) {
        plumb_shot_options options = from->changes;
        options.shot = result->shot;
        set_pictures(result, gpu, &entry);
        PLUMB_TRY(
            plumb_shot_load(from->context, suite->shots.items[index].scene, &options, &shot, err));
    }
    entry.shot = shot;
    const plumb_status status = plumb_report_add(suite->report, &entry, err);
    plumb_shot_destroy(shot);
    return status;
}

plumb_status plumb_suite_write_report(const plumb_suite *suite, const plumb_suite_reporting *from,
                                      plumb_error *err)
{
    if (!suite->report) {
        return PLUMB_OK;
    }
    for (size_t i = 0; i < from->results->count; i++) {
        PLUMB_TRY(add_case(suite, from, i, err));
    }
    return plumb_report_finish(suite->report, suite->selection, err);
}
