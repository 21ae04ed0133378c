// Joins the reports of a run's shards, and fails if they are not the whole of one run.
#include "report/candidates.h"
#include "report/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MISSING_NAMED = 20,
};

typedef struct shard {
    const char *folder;
    json_t *run; // NULL if it cannot be read
    plumb_error trouble;
    const char *command, *subject;
    int number, count;
    json_int_t selection; // -1 if the run did not finish
    json_t *notes, *shots;
} shard;

// A shot of some shard.
typedef struct found_shot {
    json_t *json;
    const char *name, *folder;
    size_t order;
} found_shot;

typedef struct merge {
    plumb_arena arena;
    shard *shards;
    size_t count;
    const shard *model; // the first that finished
    plumb_report *report;
    PLUMB_LIST(found_shot) shots;
} merge;

static void read_shard(plumb_arena *arena, shard *self)
{
    self->selection = -1;
    if (plumb_report_read(arena, self->folder, &self->run, &self->trouble) == PLUMB_OK) {
        json_unpack(self->run, "{ss ss so so s?i s?i s?I}", "command", &self->command, "subject",
                    &self->subject, "notes", &self->notes, "shots", &self->shots, "shard",
                    &self->number, "shard_count", &self->count, "selection", &self->selection);
    }
    if (self->count == 0) {
        self->number = self->count = 1;
    }
}

PLUMB_PRINTF(4, 5)
static plumb_status add_fault(merge *work, plumb_error *err, const char *name, const char *format,
                              ...)
{
    plumb_error why;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why.message, sizeof why.message, format, arguments);
    va_end(arguments);
    return plumb_report_add(
        work->report,
        &(plumb_report_entry){.name = name, .verdict = "error", .message = why.message}, err);
}

static plumb_status take_shots(merge *work, const shard *from, plumb_error *err)
{
    for (size_t i = 0; i < json_array_size(from->notes); i++) {
        const char *note = json_string_value(json_array_get(from->notes, i));
        PLUMB_TRY(note ? plumb_report_note(work->report, note, err) : PLUMB_OK);
    }
    for (size_t i = 0; i < json_array_size(from->shots); i++) {
        json_t *json = json_array_get(from->shots, i);
        const char *name = json_string_value(json_object_get(json, "name"));
        if (!name) {
            return add_fault(work, err, from->folder, "its report is damaged");
        }
        found_shot *shot = PLUMB_APPEND(&work->arena, &work->shots);
        if (!shot) {
            return PLUMB_FAIL_MEMORY(err);
        }
        *shot = (found_shot){json, name, from->folder, work->shots.count};
    }
    return PLUMB_OK;
}

static plumb_status take_shard(merge *work, const shard *self, bool *seen, plumb_error *err)
{
    const shard *model = work->model;
    if (!self->run) {
        return add_fault(work, err, self->folder, "%s", self->trouble.message);
    }
    if (self->selection < 0) {
        return add_fault(work, err, self->folder, "shard %d/%d did not finish", self->number,
                         self->count);
    }
    if (self->count != model->count || self->selection != model->selection ||
        strcmp(self->command, model->command) != 0) {
        return add_fault(
            work, err, self->folder,
            "it is of another run than %s: the command, the shots or the number of shards differs",
            model->folder);
    }
    if (seen[self->number - 1]) {
        return add_fault(work, err, self->folder, "shard %d/%d is given twice", self->number,
                         self->count);
    }
    seen[self->number - 1] = true;
    return take_shots(work, self, err);
}

static plumb_status take_shards(merge *work, plumb_error *err)
{
    const int expected = work->model ? work->model->count : 0;
    bool *seen = PLUMB_NEW(&work->arena, bool, (size_t)expected);
    if (!seen) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < work->count; i++) {
        PLUMB_TRY(take_shard(work, &work->shards[i], seen, err));
    }
    for (int i = 0, named = 0; i < expected && named < MOST_MISSING_NAMED; i++) {
        if (!seen[i]) {
            named++;
            PLUMB_TRY(add_fault(work, err, work->model->subject, "shard %d/%d is missing", i + 1,
                                expected));
        }
    }
    return PLUMB_OK;
}

static int compare_shots(const void *left, const void *right)
{
    const found_shot *a = left;
    const found_shot *b = right;
    const int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : (a->order > b->order) - (a->order < b->order);
}

// Anything unknown counts as a failure.
static plumb_report_outcome outcome_of(const json_t *shot)
{
    const char *name = json_string_value(json_object_get(shot, "outcome"));
    plumb_report_outcome outcome = PLUMB_REPORT_PASSED;
    while (outcome > PLUMB_REPORT_FAILED &&
           (!name || strcmp(name, plumb_outcome_names[outcome]) != 0)) {
        outcome--;
    }
    return outcome;
}

static plumb_status add_shot(plumb_report *report, const found_shot *shot, plumb_error *err)
{
    if (json_array_append(report->shots[outcome_of(shot->json)], shot->json) != 0) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const json_t *number = json_object_get(shot->json, "pictures");
    if (!json_is_integer(number)) {
        return PLUMB_OK;
    }
    plumb_arena arena = {0};
    plumb_bytes script = {0};
    const char *path =
        plumb_pictures_path(&arena, shot->folder, (size_t)json_integer_value(number));
    plumb_status status =
        path ? plumb_file_read(&arena, path, &script, err) : PLUMB_FAIL_MEMORY(err);
    if (status == PLUMB_OK) {
        status = plumb_report_keep_pictures(report, shot->json, script.data, script.size, err);
    }
    if (status == PLUMB_OK) {
        status = plumb_candidate_copy(&arena, shot->json, shot->folder, report->folder, err);
    }
    plumb_arena_free(&arena);
    return status;
}

// Every shard reports the faults of the suite itself.
static bool repeats(const merge *work, size_t index)
{
    const found_shot *shots = work->shots.items;
    for (size_t i = index; i > 0 && strcmp(shots[i - 1].name, shots[index].name) == 0; i--) {
        if (json_equal(shots[i - 1].json, shots[index].json)) {
            return true;
        }
    }
    return false;
}

static plumb_merged *summarize(const plumb_report *report)
{
    const json_t *failed = report->shots[PLUMB_REPORT_FAILED];
    const size_t count = json_array_size(failed);
    size_t size = sizeof(plumb_merged) + count * sizeof(struct plumb_merged_failure);
    const size_t texts_start = size;
    for (size_t i = 0; i < count; i++) {
        size += strlen(plumb_json_text_at(json_array_get(failed, i), "name")) +
                strlen(plumb_json_text_at(json_array_get(failed, i), "message")) + 2;
    }
    plumb_merged *merged = malloc(size);
    if (!merged) {
        return NULL;
    }
    *merged = (plumb_merged){json_array_size(report->shots[PLUMB_REPORT_PASSED]), count,
                             json_array_size(report->shots[PLUMB_REPORT_SKIPPED])};
    char *text = (char *)merged + texts_start;
    for (size_t i = 0; i < count; i++) {
        merged->failures[i].name = text;
        text = stpcpy(text, plumb_json_text_at(json_array_get(failed, i), "name")) + 1;
        merged->failures[i].message = text;
        text = stpcpy(text, plumb_json_text_at(json_array_get(failed, i), "message")) + 1;
    }
    return merged;
}

static plumb_status read_shards(merge *work, const char *const *folders, const char *target,
                                plumb_error *err)
{
    const char *resolved_target = plumb_path_absolute(&work->arena, target);
    for (size_t i = 0; i < work->count; i++) {
        const char *resolved = plumb_path_absolute(&work->arena, folders[i]);
        if (resolved && resolved_target && strcmp(resolved, resolved_target) == 0) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                              "%s is one of the shards; merge them into another folder", target);
        }
        shard *self = &work->shards[i];
        self->folder = folders[i];
        read_shard(&work->arena, self);
        if (!work->model && self->run && self->selection >= 0) {
            work->model = self;
        }
    }
    return PLUMB_OK;
}

static plumb_status merge_all(merge *work, const char *const *folders, const char *target,
                              plumb_merged **out, plumb_error *err)
{
    PLUMB_TRY(read_shards(work, folders, target, err));
    const shard *model = work->model;
    const plumb_report_run run = {.command = model ? model->command : "merge",
                                  .subject = model ? model->subject : target};
    PLUMB_TRY(plumb_report_open(target, &run, &work->report, err));
    PLUMB_TRY(take_shards(work, err));
    if (work->shots.count > 0) {
        qsort(work->shots.items, work->shots.count, sizeof(found_shot), compare_shots);
    }
    for (size_t i = 0; i < work->shots.count; i++) {
        PLUMB_TRY(repeats(work, i) ? PLUMB_OK : add_shot(work->report, &work->shots.items[i], err));
    }
    PLUMB_TRY(plumb_report_finish(work->report, model ? (uint32_t)model->selection : 0, err));
    *out = summarize(work->report);
    return *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

plumb_status plumb_report_merge(const char *const *shard_folders, size_t count, const char *folder,
                                plumb_merged **out, plumb_error *err)
{
    *out = NULL;
    if (count == 0) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "there is no shard to merge");
    }
    merge work = {.count = count};
    work.shards = PLUMB_NEW(&work.arena, shard, count);
    const plumb_status status =
        work.shards ? merge_all(&work, shard_folders, folder, out, err) : PLUMB_FAIL_MEMORY(err);
    for (size_t i = 0; work.shards && i < count; i++) {
        json_decref(work.shards[i].run);
    }
    plumb_report_destroy(work.report);
    plumb_arena_free(&work.arena);
    return status;
}
