// Two files, or the images of two folders matched by name.
#include "compare/pair.h"

#include "base/folders.h"
#include "base/paths.h"
#include "base/pool.h"

#include <stdlib.h>
#include <string.h>

// Each pair under way holds a few images.
enum {
    MAX_PAIRS_AT_ONCE = 8
};

const char *plumb_diff_verdict_name(plumb_diff_verdict verdict)
{
    static const char *const names[] = {
        [PLUMB_DIFF_ERROR] = "error",
        [PLUMB_DIFF_SAME] = "same",
        [PLUMB_DIFF_WITHIN_LIMITS] = "within_limits",
        [PLUMB_DIFF_DIFFERENT] = "different",
        [PLUMB_DIFF_WRONG_SIZE] = "wrong_size",
        [PLUMB_DIFF_ONLY_IN_A] = "only_in_a",
        [PLUMB_DIFF_ONLY_IN_B] = "only_in_b",
    };
    return (unsigned)verdict < PLUMB_COUNT(names) ? names[verdict] : "unknown";
}

bool plumb_diff_verdict_passes(plumb_diff_verdict verdict)
{
    return verdict == PLUMB_DIFF_SAME || verdict == PLUMB_DIFF_WITHIN_LIMITS;
}

typedef struct job {
    const char *paths[2];
    plumb_diff_options options;
    plumb_error why;
} job;

typedef struct owned_results {
    plumb_diff_results results;
    plumb_arena arena;
    PLUMB_LIST(plumb_diff_pair) pairs;
    job *jobs; // beside the pairs
} owned_results;

// A format that cannot be read is listed too, so that it fails rather than goes unseen.
static bool is_image(const char *name)
{
    static const char *const extensions[] = {".png", ".jpg",  ".jpeg", ".tga", ".bmp", ".hdr",
                                             ".exr", ".webp", ".gif",  ".tif", ".tiff"};
    bool known = false;
    for (size_t i = 0; i < PLUMB_COUNT(extensions); i++) {
        known = known || plumb_path_has_extension(name, extensions[i]);
    }
    return known;
}

static plumb_status list_pairs(owned_results *all, const char *const folders[2], plumb_error *err)
{
    plumb_path_list a, b;
    PLUMB_TRY(plumb_folder_list(&all->arena, folders[0], true, &a, err));
    PLUMB_TRY(plumb_folder_list(&all->arena, folders[1], true, &b, err));
    for (size_t i = 0, k = 0; i < a.count || k < b.count;) {
        const int order = i < a.count && k < b.count ? strcmp(a.items[i], b.items[k])
                                                     : (i == a.count) - (k == b.count);
        const char *name = order <= 0 ? a.items[i] : b.items[k];
        i += order <= 0;
        k += order >= 0;
        if (!is_image(name)) {
            continue;
        }
        plumb_diff_pair *pair = PLUMB_APPEND(&all->arena, &all->pairs);
        if (!pair) {
            return PLUMB_FAIL_MEMORY(err);
        }
        const plumb_diff_verdict alone = order < 0 ? PLUMB_DIFF_ONLY_IN_A : PLUMB_DIFF_ONLY_IN_B;
        *pair = (plumb_diff_pair){.name = name, .verdict = order == 0 ? PLUMB_DIFF_ERROR : alone};
    }
    return all->pairs.count > 0 ? PLUMB_OK
                                : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s and %s hold no image",
                                             folders[0], folders[1]);
}

// Turns a folder's path, unless it is NULL, into that of a file in it. False if memory runs out.
static bool descend(plumb_arena *arena, const char **path, const char *name, const char *suffix)
{
    const char *slash = *path && plumb_path_has_extension(*path, "/") ? "" : "/";
    return !*path || (*path = plumb_arena_format(arena, "%s%s%s%s", *path, slash, name, suffix));
}

static plumb_status plan_job(plumb_arena *arena, const char *name, job *out, plumb_error *err)
{
    plumb_diff_options *options = &out->options;
    const bool own_mask =
        options->mask_path && plumb_file_kind_of(options->mask_path) == PLUMB_FILE_FOLDER;
    if (!descend(arena, &out->paths[0], name, "") || !descend(arena, &out->paths[1], name, "") ||
        !descend(arena, &options->diff_path, name, ".diff.png") ||
        !descend(arena, &options->flip_path, name, ".flip.png") ||
        (own_mask && !descend(arena, &options->mask_path, name, ""))) {
        return PLUMB_FAIL_MEMORY(err);
    }
    if (own_mask && plumb_file_kind_of(options->mask_path) == PLUMB_FILE_ABSENT) {
        options->mask_path = NULL;
    }
    // A picture left by an earlier run would pass for this run's.
    const char *const outputs[] = {options->diff_path, options->flip_path};
    for (size_t i = 0; i < PLUMB_COUNT(outputs); i++) {
        if (outputs[i]) {
            plumb_folder_discard(outputs[i]);
        }
    }
    return PLUMB_OK;
}

static plumb_status run_job(void *context, int worker, size_t index, plumb_error *err)
{
    (void)worker;
    (void)err;
    const owned_results *all = context;
    plumb_diff_pair *pair = &all->pairs.items[index];
    job *own = &all->jobs[index];
    if (pair->verdict == PLUMB_DIFF_ERROR &&
        plumb_diff_files(own->paths, &own->options, pair, &own->why) != PLUMB_OK) {
        *pair = (plumb_diff_pair){.name = pair->name, .message = own->why.message};
    }
    return PLUMB_OK;
}

static plumb_status diff_folders(owned_results *all, const char *const folders[2],
                                 const plumb_diff_options *options, plumb_error *err)
{
    PLUMB_TRY(list_pairs(all, folders, err));
    all->jobs = PLUMB_NEW(&all->arena, job, all->pairs.count);
    if (!all->jobs) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const int threads = options->threads > 0 ? options->threads : plumb_processor_count();
    const int at_once = threads < MAX_PAIRS_AT_ONCE ? threads : MAX_PAIRS_AT_ONCE;
    for (size_t i = 0; i < all->pairs.count; i++) {
        all->jobs[i] = (job){.paths = {folders[0], folders[1]}, .options = *options};
        all->jobs[i].options.threads = threads / at_once;
        PLUMB_TRY(plan_job(&all->arena, all->pairs.items[i].name, &all->jobs[i], err));
    }
    plumb_pool *pool = NULL;
    PLUMB_TRY(plumb_pool_create(at_once, &pool, err));
    const plumb_status status = plumb_pool_run(pool, all->pairs.count, run_job, all, err);
    plumb_pool_destroy(pool);
    return status;
}

static plumb_status check_output(plumb_arena *arena, const char *output, const char *input,
                                 plumb_error *err)
{
    const char *real = output && input ? plumb_path_absolute(arena, input) : NULL;
    const char *place = real ? plumb_path_locate(arena, output) : NULL;
    const char *linked = real ? plumb_path_absolute(arena, output) : NULL;
    if (place && plumb_path_is_within(linked ? linked : place, real)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: the diff would %s that it compares", output,
                          plumb_file_kind_of(input) == PLUMB_FILE_FOLDER ? "lie in a folder"
                                                                         : "replace an image");
    }
    return PLUMB_OK;
}

static plumb_status diff(owned_results *all, const char *const paths[2],
                         const plumb_diff_options *options, plumb_error *err)
{
    const char *const inputs[] = {paths[0], paths[1], options->mask_path};
    for (size_t i = 0; i < PLUMB_COUNT(inputs); i++) {
        PLUMB_TRY(check_output(&all->arena, options->diff_path, inputs[i], err));
        PLUMB_TRY(check_output(&all->arena, options->flip_path, inputs[i], err));
    }
    if (plumb_diff_takes_folders(paths[0], paths[1])) {
        return diff_folders(all, paths, options, err);
    }
    plumb_diff_pair *pair = PLUMB_APPEND(&all->arena, &all->pairs);
    return pair ? plumb_diff_files(paths, options, pair, err) : PLUMB_FAIL_MEMORY(err);
}

bool plumb_diff_takes_folders(const char *a, const char *b)
{
    return plumb_file_kind_of(a) == PLUMB_FILE_FOLDER || plumb_file_kind_of(b) == PLUMB_FILE_FOLDER;
}

plumb_status plumb_diff_run(const char *a, const char *b, const plumb_diff_options *options,
                            plumb_diff_results **out, plumb_error *err)
{
    static const plumb_diff_options exact = {0};
    *out = NULL;
    owned_results *all = calloc(1, sizeof *all);
    if (!all) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const plumb_status status =
        diff(all, (const char *const[]){a, b}, options ? options : &exact, err);
    if (status != PLUMB_OK) {
        plumb_diff_results_destroy(&all->results);
        return status;
    }
    all->results = (plumb_diff_results){.pairs = all->pairs.items, .count = all->pairs.count};
    for (size_t i = 0; i < all->pairs.count; i++) {
        all->results.failed += !plumb_diff_verdict_passes(all->pairs.items[i].verdict);
    }
    *out = &all->results;
    return PLUMB_OK;
}

void plumb_diff_results_destroy(plumb_diff_results *results)
{
    owned_results *all = (owned_results *)results;
    if (all) {
        plumb_arena_free(&all->arena);
        free(all);
    }
}
