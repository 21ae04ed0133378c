#include "report/report.h"

#include "base/folders.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SHARDS = 1000000
};

const char *const plumb_outcome_names[PLUMB_REPORT_OUTCOMES] = {"failed", "skipped", "passed"};

const char *plumb_pictures_path(plumb_arena *arena, const char *folder, size_t number)
{
    return plumb_arena_format(arena, "%s/" PLUMB_REPORT_PICTURES "/%zu.js", folder, number);
}

plumb_status plumb_report_read(plumb_arena *arena, const char *folder, json_t **out,
                               plumb_error *err)
{
    *out = NULL;
    const char *path = plumb_arena_format(arena, "%s/" PLUMB_REPORT_DATA, folder);
    plumb_bytes text;
    PLUMB_TRY(path ? plumb_file_read_text(arena, path, &text, err) : PLUMB_FAIL_MEMORY(err));
    json_t *run = json_loads(text.data, 0, NULL);
    const json_int_t shard = json_integer_value(json_object_get(run, "shard"));
    const json_int_t count = json_integer_value(json_object_get(run, "shard_count"));
    int format = 0;
    const char *command = NULL, *subject = NULL;
    if (json_unpack(run, "{si ss ss s[] s[]}", "format", &format, "command", &command, "subject",
                    &subject, "notes", "shots") != 0 ||
        format != PLUMB_REPORT_FORMAT || shard < (count != 0) || shard > count ||
        count > MAX_SHARDS) {
        json_decref(run);
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s is damaged, or of another version", path);
    }
    *out = run;
    return PLUMB_OK;
}

// Takes `shots`.
static plumb_status write_files(plumb_report *report, json_t *shots, plumb_error *err)
{
    const char *page = plumb_arena_format(&report->arena, "%s/" PLUMB_REPORT_PAGE, report->folder);
    const char *data = plumb_arena_format(&report->arena, "%s/" PLUMB_REPORT_DATA, report->folder);
    char *text = json_object_set_new(report->run, "shots", shots) == 0
                     ? json_dumps(report->run, JSON_INDENT(1))
                     : NULL;
    const plumb_status status = page && data && text
                                    ? plumb_file_write(data, text, strlen(text), err)
                                    : PLUMB_FAIL_MEMORY(err);
    free(text);
    return status == PLUMB_OK ? plumb_page_write(report->run, report->folder, page, err) : status;
}

static plumb_status clear_folder(plumb_report *report, plumb_error *err)
{
    plumb_arena arena = {0};
    const char *page = plumb_arena_format(&arena, "%s/" PLUMB_REPORT_PAGE, report->folder);
    plumb_status status =
        page ? plumb_page_check_replaceable(&arena, page, err) : PLUMB_FAIL_MEMORY(err);
    status = status == PLUMB_OK ? plumb_folder_make_for(page, err) : status;
    for (size_t number = 0; status == PLUMB_OK; number++) {
        const char *old = plumb_pictures_path(&arena, report->folder, number);
        if (!old || plumb_file_kind_of(old) != PLUMB_FILE_REGULAR) {
            break;
        }
        plumb_folder_discard(old);
    }
    plumb_arena_free(&arena);
    return status;
}

static plumb_status begin(plumb_report *report, const char *folder, const plumb_report_run *run,
                          plumb_error *err)
{
    if (!*folder) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "the report folder's name is empty");
    }
    report->folder = plumb_arena_format(&report->arena, "%s", folder);
    report->run = json_pack("{si so so si si s[]}", "format", PLUMB_REPORT_FORMAT, "command",
                            plumb_json_text(run->command), "subject", plumb_json_text(run->subject),
                            "shard", run->shard, "shard_count", run->shard_count, "notes");
    bool whole = report->folder && report->run;
    for (int outcome = 0; outcome < PLUMB_REPORT_OUTCOMES; outcome++) {
        report->shots[outcome] = json_array();
        whole = whole && report->shots[outcome];
    }
    if (!whole) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(clear_folder(report, err));
    const plumb_report_entry unfinished = {
        .name = run->subject, .verdict = "error", .message = "the run did not finish"};
    return write_files(report, json_pack("[o]", plumb_entry_to_json(&unfinished)), err);
}

plumb_status plumb_report_open(const char *folder, const plumb_report_run *run, plumb_report **out,
                               plumb_error *err)
{
    *out = calloc(1, sizeof **out);
    const plumb_status status = *out ? begin(*out, folder, run, err) : PLUMB_FAIL_MEMORY(err);
    if (status != PLUMB_OK) {
        plumb_report_destroy(*out);
        *out = NULL;
    }
    return status;
}

plumb_status plumb_report_keep_pictures(plumb_report *report, json_t *shot, const char *script,
                                        size_t size, plumb_error *err)
{
    const size_t number = report->picture_count++;
    const char *path = plumb_pictures_path(&report->arena, report->folder, number);
    if (!path || json_object_set_new(shot, "pictures", json_integer((json_int_t)number)) != 0) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_folder_make_for(path, err));
    return plumb_file_write(path, script, size, err);
}

static plumb_status add_pictures(plumb_report *report, const plumb_report_entry *entry,
                                 json_t *shot, plumb_error *err)
{
    json_t *pictures = NULL;
    PLUMB_TRY(plumb_pictures_to_json(entry, &pictures, err));
    if (!pictures) {
        return PLUMB_OK;
    }
    plumb_arena arena = {0};
    char *json = json_dumps(pictures, JSON_COMPACT | JSON_ENSURE_ASCII);
    const char *script =
        json ? plumb_arena_format(&arena, PLUMB_PICTURES_OPENING "%s" PLUMB_PICTURES_CLOSING, json)
             : NULL;
    const plumb_status status =
        script ? plumb_report_keep_pictures(report, shot, script, strlen(script), err)
               : PLUMB_FAIL_MEMORY(err);
    plumb_arena_free(&arena);
    free(json);
    json_decref(pictures);
    return status;
}

plumb_status plumb_report_add(plumb_report *report, const plumb_report_entry *entry,
                              plumb_error *err)
{
    json_t *shot = plumb_entry_to_json(entry);
    if (!shot || json_array_append_new(report->shots[entry->outcome], shot) != 0) {
        return PLUMB_FAIL_MEMORY(err);
    }
    return add_pictures(report, entry, shot, err);
}

plumb_status plumb_report_note(plumb_report *report, const char *text, plumb_error *err)
{
    json_t *notes = json_object_get(report->run, "notes");
    json_t *note = plumb_json_text(text);
    for (size_t i = 0; i < json_array_size(notes); i++) {
        if (json_equal(json_array_get(notes, i), note)) {
            json_decref(note);
            return PLUMB_OK;
        }
    }
    return json_array_append_new(notes, note) == 0 ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

plumb_status plumb_report_finish(plumb_report *report, uint32_t selection, plumb_error *err)
{
    json_t *shots = json_array();
    int failures = json_object_set_new(report->run, "selection", json_integer(selection));
    for (int outcome = 0; outcome < PLUMB_REPORT_OUTCOMES; outcome++) {
        failures |= json_array_extend(shots, report->shots[outcome]);
    }
    if (failures != 0) {
        json_decref(shots);
        return PLUMB_FAIL_MEMORY(err);
    }
    return write_files(report, shots, err);
}

void plumb_report_destroy(plumb_report *report)
{
    if (!report) {
        return;
    }
    for (int outcome = 0; outcome < PLUMB_REPORT_OUTCOMES; outcome++) {
        json_decref(report->shots[outcome]);
    }
    json_decref(report->run);
    plumb_arena_free(&report->arena);
    free(report);
}
