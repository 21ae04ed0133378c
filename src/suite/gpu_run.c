// Runs a suite against a GPU, one shot after another.
#include "suite/suite.h"

#include "base/files.h"
#include "gpu/shown.h"
#include "plumbline/system.h"

#include <stdlib.h>
#include <string.h>

typedef struct owned_results {
    plumb_gpu_results results;
    plumb_arena arena;
} owned_results;

typedef struct gpu_run {
    const plumb_gpu_options *options;
    plumb_suite suite;
    bool one_file;
    plumb_context *context;
    plumb_pictures pictures;
    plumb_gpu_shown shown;
    // For each shot.
    plumb_picture_order *orders;
    plumb_case *cases; // one that has a message is settled
    plumb_gpu_case *details;
} gpu_run;

// ---- Choosing shots

// Goldens play no part here. A fault of the one file that was named is the run's own error.
static plumb_status sift_faults(gpu_run *run, plumb_error *err)
{
    size_t kept = 0;
    for (size_t i = 0; i < run->suite.faults.count; i++) {
        const plumb_case fault = run->suite.faults.items[i];
        if (fault.verdict == PLUMB_VERDICT_ERROR && run->one_file) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s", fault.message);
        }
        if (fault.verdict != PLUMB_VERDICT_ORPHANED) {
            run->suite.faults.items[kept++] = fault;
        }
    }
    run->suite.faults.count = kept;
    return PLUMB_OK;
}

static plumb_status choose_shots(gpu_run *run, plumb_error *err)
{
    plumb_suite *suite = &run->suite;
    const bool of_image = run->options->with == PLUMB_GPU_WITH_IMAGE;
    const plumb_file_kind kind = plumb_file_kind_of(suite->path);
    run->one_file = kind != PLUMB_FILE_FOLDER;
    if (of_image && !run->one_file) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s is a folder, but one picture shows one shot of one scene",
                          suite->path);
    }
    if (of_image || kind == PLUMB_FILE_ABSENT ||
        (run->one_file && !plumb_path_has_extension(suite->path, PLUMB_SCENE_SUFFIX))) {
        // A picture shows one shot, and a model or a shader has no other.
        PLUMB_TRY(plumb_suite_open_single(suite, run->options->suite.shot, err));
    } else {
        PLUMB_TRY(plumb_suite_discover(suite, err));
        PLUMB_TRY(sift_faults(run, err));
    }
    PLUMB_TRY(plumb_suite_select(suite, &run->options->suite, err));
    if (run->options->map && suite->shots.count > 1) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s: one map cannot show %zu shots; choose one, or ask for a report",
                          run->options->map, suite->shots.count);
    }
    return PLUMB_OK;
}

static plumb_status make_cases(gpu_run *run, plumb_error *err)
{
    const plumb_suite *suite = &run->suite;
    const size_t most = suite->shots.count + suite->faults.count + 1;
    run->orders = PLUMB_NEW(suite->arena, plumb_picture_order, most);
    run->cases = PLUMB_NEW(suite->arena, plumb_case, most);
    run->details = PLUMB_NEW(suite->arena, plumb_gpu_case, most);
    bool whole = run->orders && run->cases && run->details;
    for (size_t i = 0; whole && i < suite->shots.count; i++) {
        const plumb_suite_shot *shot = &suite->shots.items[i];
        run->orders[i].stem = plumb_arena_format(suite->arena, "%s%s", suite->prefix, shot->name);
        run->cases[i] = (plumb_case){
            .name = shot->name,
            .scene_path = plumb_arena_format(suite->arena, "%s%s", suite->prefix, shot->scene_file),
            .shot = shot->shot ? plumb_arena_format(suite->arena, "%s", shot->shot) : NULL};
        whole =
            run->orders[i].stem && run->cases[i].scene_path && (!shot->shot || run->cases[i].shot);
    }
    return whole ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

// ---- One shot

static plumb_status settle(gpu_run *run, size_t index, plumb_verdict verdict,
                           const plumb_error *why, plumb_error *err)
{
    if (verdict == PLUMB_VERDICT_ERROR && run->one_file) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s", why->message);
    }
    plumb_case *result = &run->cases[index];
    result->verdict = verdict;
    result->message = plumb_arena_format(run->suite.arena, "%s", why->message);
    if (!result->message) {
        return PLUMB_FAIL_MEMORY(err);
    }
    return verdict == PLUMB_VERDICT_SKIPPED
               ? plumb_pictures_keep_skip(&run->pictures, &run->orders[index], why->message, err)
               : PLUMB_OK;
}

static plumb_verdict verdict_without_picture(const gpu_run *run, plumb_status status)
{
    const plumb_gpu_with with = run->options->with;
    if (status == PLUMB_ERROR_UNSUPPORTED && with != PLUMB_GPU_WITH_IMAGE) {
        return PLUMB_VERDICT_SKIPPED;
    }
    return status == PLUMB_ERROR_NOT_FOUND && with == PLUMB_GPU_WITH_CAPTURES
               ? PLUMB_VERDICT_MISSING
               : PLUMB_VERDICT_ERROR;
}

static plumb_shot_options options_of(const gpu_run *run, size_t index)
{
    plumb_shot_options options = run->options->changes;
    options.shot = run->suite.shots.items[index].shot;
    options.originals = false;
    return options;
}

static plumb_status order_from_godot(gpu_run *run, size_t index, plumb_error *err)
{
    const plumb_shot_options options = options_of(run, index);
    plumb_shot *shot = NULL;
    plumb_error why;
    if (plumb_shot_load(run->context, run->suite.shots.items[index].scene, &options, &shot, &why) !=
        PLUMB_OK) {
        return settle(run, index, PLUMB_VERDICT_ERROR, &why, err);
    }
    plumb_status status =
        plumb_godot_add(run->pictures.godot, shot, &run->orders[index].ticket, &why);
    status = status == PLUMB_OK ? plumb_gpu_shown_order(&run->shown, shot, &why) : status;
    plumb_shot_destroy(shot);
    return status == PLUMB_OK ? PLUMB_OK
                              : settle(run, index, verdict_without_picture(run, status), &why, err);
}

static plumb_status save_image(gpu_run *run, const plumb_case *result, const char *what,
                               const plumb_image *image, const char **path, plumb_error *err)
{
    *path = plumb_arena_format(run->suite.arena, "%s/%s.gpu.%s.png",
                               run->options->suite.report_folder, result->name, what);
    if (!*path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_folder_make_for(*path, err));
    return plumb_image_save_png(image, *path, err);
}

static plumb_status record(gpu_run *run, size_t index, const plumb_image *picture,
                           const plumb_gpu_comparison *found, plumb_error *err)
{
    plumb_case *result = &run->cases[index];
    PLUMB_TRY(settle(run, index, found->verdict, &found->message, err));
    if (!found->map) {
        return PLUMB_OK;
    }
    run->details[index].compared = true;
    run->details[index].finding = found->finding;
    result->difference = plumb_compare_images(found->reference, picture);
    result->blank = plumb_compare_is_blank(found->reference);
    if (run->options->suite.report_folder) {
        PLUMB_TRY(
            save_image(run, result, "reference", found->reference, &result->golden_path, err));
        PLUMB_TRY(save_image(run, result, "actual", picture, &result->actual_path, err));
        PLUMB_TRY(save_image(run, result, "map", found->map, &result->diff_path, err));
    }
    return run->options->map ? plumb_image_save_png(found->map, run->options->map, err) : PLUMB_OK;
}

// A scene that the shot shows, and that fails, takes the shot's place.
static plumb_status record_with_shown(gpu_run *run, size_t index, const plumb_shot *shot,
                                      const plumb_image *picture, plumb_gpu_comparison *found,
                                      plumb_error *err)
{
    plumb_shown_outcome shown = {0};
    plumb_error why;
    plumb_status status = plumb_verdict_passes(found->verdict)
                              ? plumb_gpu_shown_compare(&run->shown, shot, &shown, &why)
                              : PLUMB_OK;
    if (*shown.skipped.message) {
        const plumb_error own = found->message;
        plumb_error_set(&found->message, "%s; %s", own.message, shown.skipped.message);
    }
    if (status != PLUMB_OK) {
        status = settle(run, index, PLUMB_VERDICT_ERROR, &why, err);
    } else {
        status = shown.failure ? record(run, index, shown.picture, shown.failure, err)
                               : record(run, index, picture, found, err);
    }
    plumb_gpu_comparison_destroy(shown.failure);
    plumb_image_destroy(shown.picture);
    return status;
}

static plumb_status compare_loaded(gpu_run *run, size_t index, const plumb_gpu_shots *shots,
                                   plumb_error *err)
{
    plumb_error why;
    plumb_verdict unfresh;
    if (plumb_suite_check_shown_sources(shots->ports, &unfresh, &why) != PLUMB_OK) {
        return settle(run, index, unfresh, &why, err);
    }
    plumb_image *picture = NULL;
    plumb_status status = plumb_pictures_take(&run->pictures, &run->orders[index], shots, &picture,
                                              &run->details[index].source, &why);
    if (status != PLUMB_OK) {
        return settle(run, index, verdict_without_picture(run, status), &why, err);
    }
    plumb_gpu_comparison *found = NULL;
    status = plumb_gpu_compare_shots(run->context, shots, picture, &found, &why) == PLUMB_OK
                 ? record_with_shown(run, index, shots->ports, picture, found, err)
                 : settle(run, index, PLUMB_VERDICT_ERROR, &why, err);
    plumb_gpu_comparison_destroy(found);
    plumb_image_destroy(picture);
    return status;
}

static plumb_status compare_shot(gpu_run *run, size_t index, plumb_error *err)
{
    const double start = plumb_clock_seconds();
    plumb_gpu_shots shots;
    plumb_error why;
    const plumb_status status =
        plumb_gpu_shots_load(run->context, run->suite.shots.items[index].scene,
                             options_of(run, index), &shots, &why) == PLUMB_OK
            ? compare_loaded(run, index, &shots, err)
            : settle(run, index, PLUMB_VERDICT_ERROR, &why, err);
    plumb_gpu_shots_free(&shots);
    run->cases[index].seconds = plumb_clock_seconds() - start;
    return status;
}

// ---- All of them

static plumb_status launch_godot(gpu_run *run, plumb_error *err)
{
    bool ordered = false;
    for (size_t i = 0; i < run->suite.shots.count; i++) {
        PLUMB_TRY(run->cases[i].message ? PLUMB_OK : order_from_godot(run, i, err));
        ordered |= !run->cases[i].message;
    }
    return ordered ? plumb_godot_run(run->pictures.godot, err) : PLUMB_OK;
}

static plumb_status check_snapshots(gpu_run *run, plumb_error *err)
{
    for (size_t i = 0; i < run->suite.shots.count; i++) {
        const plumb_suite_shot *shot = &run->suite.shots.items[i];
        plumb_verdict verdict;
        plumb_error why;
        PLUMB_TRY(plumb_suite_note_snapshot(run->suite.arena, shot, &run->cases[i], err));
        if (plumb_suite_check_sources(shot, &verdict, &why) != PLUMB_OK) {
            PLUMB_TRY(settle(run, i, verdict, &why, err));
        }
    }
    return PLUMB_OK;
}

static plumb_status compare_shots(gpu_run *run, plumb_error *err)
{
    const plumb_suite_options *options = &run->options->suite;
    PLUMB_TRY(check_snapshots(run, err));
    if (run->pictures.godot) {
        PLUMB_TRY(launch_godot(run, err));
    }
    for (size_t i = 0; i < run->suite.shots.count; i++) {
        if (!run->cases[i].message) {
            PLUMB_TRY(compare_shot(run, i, err));
        }
        if (options->progress) {
            options->progress(options->user, i + 1, run->suite.shots.count);
        }
    }
    return PLUMB_OK;
}

static void count_cases(const gpu_run *run, plumb_gpu_results *out)
{
    plumb_results *results = &out->results;
    results->cases = run->cases;
    out->details = run->details;
    results->count = run->suite.shots.count;
    for (size_t i = 0; i < run->suite.faults.count; i++) {
        run->cases[results->count++] = run->suite.faults.items[i];
    }
    for (size_t i = 0; i < results->count; i++) {
        out->skipped += run->cases[i].verdict == PLUMB_VERDICT_SKIPPED;
        results->failed += !plumb_verdict_passes(run->cases[i].verdict);
    }
    results->failed -= out->skipped;
    if (out->skipped == results->count) {
        results->failed++;
        run->cases[results->count++] =
            (plumb_case){.name = run->suite.path,
                         .verdict = PLUMB_VERDICT_NO_SHOTS,
                         .message = "nothing was compared: every shot was skipped"};
    }
}

static plumb_status check_options(const plumb_gpu_options *options, plumb_error *err)
{
    const plumb_shot_options *changes = &options->changes;
    if (options->with == PLUMB_GPU_WITH_IMAGE && !options->image) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "no image is named");
    }
    if ((options->keep || options->godot) && options->with != PLUMB_GPU_WITH_GODOT) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "--keep and --godot are for --with godot");
    }
    if (options->keep &&
        (changes->set_count > 0 || changes->view || changes->width > 0 || changes->at_frame)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "a stored capture shows its scene as the file has it; add the change to "
                          "the scene's \"shots\"");
    }
    return PLUMB_OK;
}

static plumb_status check_map(const plumb_gpu_options *options, plumb_arena *arena,
                              plumb_error *err)
{
    if (!options->map) {
        return PLUMB_OK;
    }
    const char *map = plumb_path_absolute(arena, options->map);
    const char *image = options->image ? plumb_path_absolute(arena, options->image) : NULL;
    if ((map && image && strcmp(map, image) == 0) ||
        plumb_path_has_extension(options->map, PLUMB_CAPTURE_SUFFIX)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: the map would take the place of a capture",
                          options->map);
    }
    return PLUMB_OK;
}

static plumb_status run_all(const plumb_registry *registry, gpu_run *run, plumb_gpu_results *out,
                            plumb_error *err)
{
    const plumb_suite_options *options = &run->options->suite;
    const double start = plumb_clock_seconds();
    PLUMB_TRY(check_options(run->options, err));
    PLUMB_TRY(check_map(run->options, run->suite.arena, err));
    PLUMB_TRY(plumb_suite_prepare(&run->suite, "gpu", options, err));
    PLUMB_TRY(choose_shots(run, err));
    PLUMB_TRY(make_cases(run, err));
    PLUMB_TRY(plumb_context_create(registry, &options->context, &run->context, err));
    PLUMB_TRY(plumb_pictures_open(&run->pictures, registry, err));
    run->shown = (plumb_gpu_shown){.context = run->context, .pictures = &run->pictures};
    PLUMB_TRY(compare_shots(run, err));
    count_cases(run, out);
    const plumb_suite_reporting reporting = {&out->results, run->details, run->context,
                                             run->options->changes};
    PLUMB_TRY(plumb_suite_write_report(&run->suite, &reporting, err));
    out->results.seconds = plumb_clock_seconds() - start;
    return options->junit_path
               ? plumb_suite_write_junit(&out->results, run->suite.path, options->junit_path, err)
               : PLUMB_OK;
}

plumb_status plumb_gpu_run(const plumb_registry *registry, const char *path,
                           const plumb_gpu_options *options, plumb_gpu_results **out,
                           plumb_error *err)
{
    static const plumb_gpu_options defaults = {0};
    *out = NULL;
    owned_results *owned = calloc(1, sizeof *owned);
    if (!owned) {
        return PLUMB_FAIL_MEMORY(err);
    }
    options = options ? options : &defaults;
    gpu_run run = {
        .options = options,
        .suite = {.arena = &owned->arena, .path = plumb_arena_format(&owned->arena, "%s", path)},
        .pictures = {.options = options, .arena = &owned->arena}};
    const plumb_status status =
        run.suite.path ? run_all(registry, &run, &owned->results, err) : PLUMB_FAIL_MEMORY(err);
    plumb_cache_free(&run.shown.known);
    plumb_pictures_close(&run.pictures);
    plumb_context_destroy(run.context);
    plumb_suite_close(&run.suite);
    if (status != PLUMB_OK) {
        plumb_gpu_results_destroy(&owned->results);
        return status;
    }
    *out = &owned->results;
    return PLUMB_OK;
}

void plumb_gpu_results_destroy(plumb_gpu_results *results)
{
    owned_results *owned = (owned_results *)results;
    if (owned) {
        plumb_arena_free(&owned->arena);
        free(owned);
    }
}
