// Runs a suite. Shots take turns at one context, which has every processor and keeps their assets;
// meanwhile other threads read, compare and write the images of the shots before.
#include "suite/suite.h"

#include "base/files.h"
#include "base/inputs.h"
#include "base/paths.h"
#include "base/pool.h"
#include "plumbline/system.h"

#include <stdlib.h>

// Each shot under way holds a few images of its size.
enum {
    MAX_SHOTS_AT_ONCE = 8
};

typedef struct owned_results {
    plumb_results results;
    plumb_arena arena;
} owned_results;

typedef struct suite_run {
    const plumb_suite *suite;
    const plumb_suite_options *options;
    plumb_case *cases;
    plumb_lock *context_lock;
    plumb_context *context;
    json_t *digests;          // of the files read so far; the context's lock guards it
    plumb_lock *results_lock; // guards the suite's arena and `done`
    size_t done;
} suite_run;

// An image left by an earlier run would pass for this run's.
static plumb_status discard_old_image(const plumb_suite *suite, const char *report_folder,
                                      const char *name, const char *suffix, const char **path,
                                      plumb_error *err)
{
    const char *file = plumb_arena_format(suite->arena, "%s%s", name, suffix);
    const char *beside = file ? plumb_path_join(suite->arena, suite->prefix, file) : NULL;
    *path = file && report_folder ? plumb_path_join(suite->arena, report_folder, file) : beside;
    if (!beside || !*path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_folder_discard(beside);
    if (report_folder) {
        plumb_folder_discard(*path);
    }
    return PLUMB_OK;
}

static plumb_status prepare_case(const plumb_suite *suite, const plumb_suite_options *options,
                                 const plumb_suite_shot *shot, plumb_case *result, plumb_error *err)
{
    plumb_arena *arena = suite->arena;
    *result = (plumb_case){
        .name = shot->name,
        .scene_path = plumb_arena_format(arena, "%s%s", suite->prefix, shot->scene_file),
        .shot = shot->shot ? plumb_arena_format(arena, "%s", shot->shot) : NULL,
        .golden_path =
            plumb_arena_format(arena, "%s%s%s", suite->prefix, shot->name, PLUMB_GOLDEN_SUFFIX),
    };
    PLUMB_TRY(plumb_suite_note_snapshot(arena, shot, result, err));
    if (!result->scene_path || !result->golden_path || (shot->shot && !result->shot)) {
        return PLUMB_FAIL_MEMORY(err);
    }
    if (options->approve_from) {
        return PLUMB_OK;
    }
    const plumb_failure_suffixes suffixes = plumb_suite_suffixes(options->mode);
    PLUMB_TRY(discard_old_image(suite, options->report_folder, shot->name, suffixes.actual,
                                &result->actual_path, err));
    return discard_old_image(suite, options->report_folder, shot->name, suffixes.diff,
                             &result->diff_path, err);
}

static plumb_status render(const suite_run *run, const plumb_suite_shot *shot, plumb_trial *trial,
                           plumb_error *failed_checks, plumb_error *err)
{
    const char *report = run->options->approve_from;
    plumb_shot_options options = {.shot = shot->shot};
    plumb_shot *loaded = NULL;
    PLUMB_TRY(plumb_shot_load(run->context, shot->scene, &options, &loaded, err));
    plumb_status status = plumb_suite_check_shown_sources(loaded, &trial->result->verdict, err);
    if (status == PLUMB_OK) {
        status = report ? plumb_trial_take_reported(trial, report, loaded, run->digests, err)
                        : plumb_shot_render(run->context, loaded, &trial->frame, err);
    }
    if (status == PLUMB_OK && !report) {
        status = plumb_suite_run_checks(run->context, loaded, failed_checks, err);
    }
    plumb_shot_destroy(loaded);
    PLUMB_TRY(status);
    options.originals = trial->mode == PLUMB_SUITE_ORIGINALS;
    return options.originals
               ? plumb_scene_render(run->context, shot->scene, &options, &trial->original, err)
               : PLUMB_OK;
}

// Leaves NULL for an empty text. Returns false when memory runs out.
static bool keep_text(plumb_arena *arena, const plumb_error *text, const char **out)
{
    *out = text->message[0] ? plumb_arena_format(arena, "%s", text->message) : NULL;
    return *out || !text->message[0];
}

static plumb_status finish_case(suite_run *run, const plumb_trial *trial,
                                const plumb_error *failed_checks, plumb_error *err)
{
    plumb_arena *arena = run->suite->arena;
    plumb_case *result = trial->result;
    plumb_lock_take(run->results_lock);
    const bool kept = keep_text(arena, &trial->why, &result->message) &&
                      keep_text(arena, &trial->cause_words, &result->cause_message) &&
                      keep_text(arena, failed_checks, &result->failed_checks);
    run->done++;
    if (run->options->progress) {
        run->options->progress(run->options->user, run->done, run->suite->shots.count);
    }
    plumb_lock_release(run->results_lock);
    return kept ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status examine(suite_run *run, const plumb_suite_shot *shot, plumb_trial *trial)
{
    plumb_trial_compare(trial);
    if (trial->result->verdict == PLUMB_VERDICT_SAME && trial->mode != PLUMB_SUITE_RECORD) {
        return PLUMB_OK;
    }
    plumb_lock_take(run->context_lock);
    const plumb_status status =
        plumb_trial_explain(trial, run->context, shot, run->digests, &trial->why);
    plumb_lock_release(run->context_lock);
    return status;
}

static plumb_status run_shot(void *context, int worker, size_t index, plumb_error *err)
{
    (void)worker;
    suite_run *run = context;
    const plumb_suite_shot *shot = &run->suite->shots.items[index];
    plumb_case *result = &run->cases[index];
    plumb_trial trial = {.mode = run->options->mode,
                         .approves_anyway = run->options->approves_anyway,
                         .result = result};
    plumb_error failed_checks = {""};

    plumb_lock_take(run->context_lock);
    const double start = plumb_clock_seconds();
    // The lock also guards the watch.
    plumb_file_observer *observer = plumb_watch_observer(run->options->watch);
    plumb_file_observer *callers = plumb_file_observe(observer);
    if (observer) {
        observer->note(observer, result->golden_path);
    }
    const plumb_status status =
        plumb_suite_check_sources(shot, &result->verdict, &trial.why) == PLUMB_OK
            ? render(run, shot, &trial, &failed_checks, &trial.why)
            : PLUMB_ERROR_INPUT;
    plumb_file_observe(callers);
    plumb_lock_release(run->context_lock);

    if (status == PLUMB_OK && examine(run, shot, &trial) == PLUMB_OK) {
        plumb_trial_settle(&trial);
        plumb_suite_enforce_checks(trial.mode, &failed_checks, result, &trial.why);
    } else {
        result->verdict =
            result->verdict == PLUMB_VERDICT_STALE ? result->verdict : PLUMB_VERDICT_ERROR;
        result->actual_path = result->diff_path = NULL;
    }
    plumb_trial_end(&trial);
    result->seconds = plumb_clock_seconds() - start;
    return finish_case(run, &trial, &failed_checks, err);
}

static int shots_at_once(int threads, size_t shot_count)
{
    threads = threads > 0 ? threads : plumb_processor_count();
    threads = threads < MAX_SHOTS_AT_ONCE ? threads : MAX_SHOTS_AT_ONCE;
    return shot_count < (size_t)threads ? (int)shot_count : threads;
}

static plumb_status run_shots(suite_run *run, plumb_error *err)
{
    const plumb_suite *suite = run->suite;
    for (size_t i = 0; i < suite->leftovers.count; i++) {
        plumb_folder_discard(suite->leftovers.items[i]);
    }
    for (size_t i = 0; i < suite->shots.count; i++) {
        PLUMB_TRY(prepare_case(suite, run->options, &suite->shots.items[i], &run->cases[i], err));
    }
    if (suite->shots.count == 0) {
        return PLUMB_OK;
    }
    plumb_pool *pool = NULL;
    const int threads = shots_at_once(run->options->context.threads, suite->shots.count);
    PLUMB_TRY(plumb_pool_create(threads, &pool, err));
    plumb_status status = plumb_lock_create(&run->context_lock, err);
    status = status == PLUMB_OK ? plumb_lock_create(&run->results_lock, err) : status;
    status =
        status == PLUMB_OK ? plumb_pool_run(pool, suite->shots.count, run_shot, run, err) : status;
    plumb_lock_destroy(run->context_lock);
    plumb_lock_destroy(run->results_lock);
    plumb_pool_destroy(pool);
    return status;
}

// Fails early on a place that cannot be written, and sees to it that a run which is cut short does
// not leave an earlier, green report behind.
static plumb_status prepare_reports(plumb_suite *suite, const char *command,
                                    const plumb_suite_options *options, plumb_error *err)
{
    if (options->junit_path && plumb_file_kind_of(options->junit_path) != PLUMB_FILE_OTHER) {
        const plumb_case unfinished = {.name = suite->path, .message = "the run did not finish"};
        const plumb_results results = {.cases = &unfinished, .count = 1, .failed = 1};
        PLUMB_TRY(plumb_folder_make_for(options->junit_path, err));
        PLUMB_TRY(plumb_suite_write_junit(&results, suite->path, options->junit_path, err));
    }
    const plumb_report_run run = {command, suite->path, options->shard, options->shard_count};
    return options->report_folder
               ? plumb_report_open(options->report_folder, &run, &suite->report, err)
               : PLUMB_OK;
}

static bool holds_other_than_xml(const char *path)
{
    plumb_arena arena = {0};
    plumb_bytes content;
    const bool other = plumb_file_read(&arena, path, &content, NULL) == PLUMB_OK &&
                       content.size > 0 && content.data[0] != '<';
    plumb_inputs_forget(path);
    plumb_arena_free(&arena);
    return other;
}

static plumb_status check_options(const plumb_suite_options *options, plumb_error *err)
{
    if ((options->shard || options->shard_count) &&
        (options->shard < 1 || options->shard > options->shard_count)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "there is no shard %d/%d: in I/N, I runs from 1 to N", options->shard,
                          options->shard_count);
    }
    if (options->approve_from && options->mode != PLUMB_SUITE_APPROVE) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "a report's pictures can only be approved");
    }
    // As in `--junit *.scene.json`, where the report would replace the first scene.
    const char *junit = options->junit_path;
    if (junit && (plumb_path_has_extension(junit, PLUMB_SCENE_SUFFIX) ||
                  plumb_path_has_extension(junit, ".png") ||
                  (!plumb_path_has_extension(junit, ".xml") && holds_other_than_xml(junit)))) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s: the JUnit report is XML; end its name in .xml", junit);
    }
    return PLUMB_OK;
}

plumb_status plumb_suite_prepare(plumb_suite *suite, const char *command,
                                 const plumb_suite_options *options, plumb_error *err)
{
    PLUMB_TRY(check_options(options, err));
    return prepare_reports(suite, command, options, err);
}

static plumb_status run_suite(const plumb_registry *registry, plumb_suite *suite, suite_run *run,
                              plumb_results *results, plumb_error *err)
{
    const plumb_suite_options *options = run->options;
    const double start = plumb_clock_seconds();
    const bool originals = options->mode == PLUMB_SUITE_ORIGINALS;
    PLUMB_TRY(plumb_suite_prepare(suite, originals ? "test --originals" : "test", options, err));
    PLUMB_TRY(plumb_context_create(registry, &options->context, &run->context, err));
    plumb_file_observer *callers = plumb_file_observe(plumb_watch_observer(options->watch));
    const plumb_status discovered = plumb_suite_discover(suite, err);
    plumb_file_observe(callers);
    PLUMB_TRY(discovered);
    PLUMB_TRY(plumb_suite_select(suite, options, err));

    results->count = suite->shots.count + suite->faults.count;
    results->cases = run->cases = PLUMB_NEW(suite->arena, plumb_case, results->count);
    if (!run->cases) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(run_shots(run, err));
    for (size_t i = 0; i < suite->faults.count; i++) {
        run->cases[suite->shots.count + i] = suite->faults.items[i];
    }
    for (size_t i = 0; i < results->count; i++) {
        plumb_case *result = &run->cases[i];
        results->failed += !plumb_verdict_passes(result->verdict);
        if (result->approvable) {
            result->approve_command =
                plumb_suite_approve_command(suite->arena, options->program, registry, result);
            PLUMB_TRY(result->approve_command ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
        }
    }
    PLUMB_TRY(plumb_suite_write_report(
        suite, &(plumb_suite_reporting){.results = results, .context = run->context}, err));
    results->seconds = plumb_clock_seconds() - start;
    return options->junit_path
               ? plumb_suite_write_junit(results, suite->path, options->junit_path, err)
               : PLUMB_OK;
}

plumb_status plumb_suite_run(const plumb_registry *registry, const char *path,
                             const plumb_suite_options *options, plumb_results **out,
                             plumb_error *err)
{
    static const plumb_suite_options defaults = {0};
    *out = NULL;
    owned_results *owned = calloc(1, sizeof *owned);
    if (!owned) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_suite suite = {.arena = &owned->arena,
                         .path = plumb_arena_format(&owned->arena, "%s", path)};
    suite_run run = {
        .suite = &suite, .options = options ? options : &defaults, .digests = json_object()};
    const plumb_status status = suite.path && run.digests
                                    ? run_suite(registry, &suite, &run, &owned->results, err)
                                    : PLUMB_FAIL_MEMORY(err);
    json_decref(run.digests);
    plumb_context_destroy(run.context);
    plumb_suite_close(&suite);
    if (status != PLUMB_OK) {
        plumb_results_destroy(&owned->results);
        return status;
    }
    *out = &owned->results;
    return PLUMB_OK;
}

void plumb_results_destroy(plumb_results *results)
{
    owned_results *owned = (owned_results *)results;
    if (owned) {
        for (size_t i = 0; results->cases && i < results->count; i++) {
            plumb_attribution_destroy((plumb_attribution *)results->cases[i].attribution);
        }
        plumb_arena_free(&owned->arena);
        free(owned);
    }
}
