// Filters and shards.
#include "suite/suite.h"

#include "base/files.h"
#include "base/system.h"

#include <string.h>

// A glob with a slash describes a path within the suite; one without may leave the folders out.
static bool glob_matches(const char *glob, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (strncmp(glob, "./", 2) == 0) {
        return plumb_glob_matches(glob + 2, path);
    }
    return plumb_glob_matches(glob, path) || (slash && plumb_glob_matches(glob, slash + 1));
}

static bool shot_matches(const char *glob, const plumb_suite_shot *shot)
{
    return glob_matches(glob, shot->name) || glob_matches(glob, shot->scene_name) ||
           glob_matches(glob, shot->scene_file);
}

static void keep_named(plumb_suite *suite, const char *name)
{
    size_t kept = 0;
    for (size_t i = 0; i < suite->shots.count; i++) {
        const plumb_suite_shot shot = suite->shots.items[i];
        if (shot.shot && strcmp(shot.shot, name) == 0) {
            suite->shots.items[kept++] = shot;
        }
    }
    suite->shots.count = kept;
}

static plumb_status add_no_shots(plumb_suite *suite, const char *message, plumb_error *err)
{
    const plumb_case fault = {
        .name = suite->path, .verdict = PLUMB_VERDICT_NO_SHOTS, .message = message};
    return plumb_suite_add_fault(suite, fault, err);
}

// Each filter must match, or a mistyped one would pass behind the others.
static plumb_status keep_matching(plumb_suite *suite, const plumb_suite_options *options,
                                  plumb_error *err)
{
    const char *example = suite->shots.items[0].name;
    bool *used = PLUMB_NEW(suite->arena, bool, options->filter_count);
    if (!used) {
        return PLUMB_FAIL_MEMORY(err);
    }
    size_t kept = 0;
    for (size_t i = 0; i < suite->shots.count; i++) {
        bool wanted = false;
        for (size_t f = 0; f < options->filter_count; f++) {
            if (shot_matches(options->filters[f], &suite->shots.items[i])) {
                wanted = used[f] = true;
            }
        }
        if (wanted) {
            suite->shots.items[kept++] = suite->shots.items[i];
        }
    }
    suite->shots.count = kept;
    for (size_t f = 0; f < options->filter_count; f++) {
        if (!used[f]) {
            const char *message = plumb_arena_format(
                suite->arena,
                "no shot matches the filter \"%s\"; it must match a whole name, such as \"%s\"",
                options->filters[f], example);
            PLUMB_TRY(add_no_shots(suite, message, err));
        }
    }
    return PLUMB_OK;
}

uint32_t plumb_suite_hash_name(uint32_t hash, const char *name)
{
    do {
        hash = plumb_hash(hash, (unsigned char)*name);
    } while (*name++);
    return hash;
}

// Shots are dealt out in turn, since neighbours tend to cost alike.
static plumb_status keep_shard(plumb_suite *suite, int shard, int shard_count, plumb_error *err)
{
    const size_t count = suite->shots.count;
    suite->shots.count = 0;
    for (size_t i = (size_t)shard - 1; i < count; i += (size_t)shard_count) {
        suite->shots.items[suite->shots.count++] = suite->shots.items[i];
    }
    if (count == 0 || suite->shots.count > 0) {
        return PLUMB_OK;
    }
    const char *message = plumb_arena_format(
        suite->arena, "no shot is left for shard %d/%d; use at most as many shards as shots (%zu)",
        shard, shard_count, count);
    return add_no_shots(suite, message, err);
}

plumb_status plumb_suite_open_single(plumb_suite *suite, const char *named, plumb_error *err)
{
    plumb_scene **scene = PLUMB_APPEND(suite->arena, &suite->scenes);
    plumb_suite_shot *shot = PLUMB_APPEND(suite->arena, &suite->shots);
    suite->prefix = plumb_path_beside(suite->arena, suite->path, "");
    if (!scene || !shot || !suite->prefix) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_scene_open(suite->path, scene, err));
    const char *file = suite->path + strlen(suite->prefix);
    const bool is_scene = plumb_path_has_extension(file, PLUMB_SCENE_SUFFIX);
    const size_t length = strlen(file) - (is_scene ? strlen(PLUMB_SCENE_SUFFIX) : 0);
    const char *name = plumb_arena_format(suite->arena, "%.*s%s%s", (int)length, file,
                                          named ? "." : "", named ? named : "");
    *shot = (plumb_suite_shot){name, name, file, name, named, *scene};
    return name ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

plumb_status plumb_suite_select(plumb_suite *suite, const plumb_suite_options *options,
                                plumb_error *err)
{
    if (suite->scenes.count == 0) {
        return add_no_shots(suite, "no shot found: it holds no *" PLUMB_SCENE_SUFFIX " file", err);
    }
    if (suite->shots.count == 0 && suite->faults.count > 0) {
        return PLUMB_OK;
    }
    if (options->approve_from) {
        PLUMB_TRY(plumb_suite_keep_reported(suite, options->approve_from, err));
        if (suite->shots.count == 0) {
            return PLUMB_OK;
        }
    }
    if (options->shot) {
        keep_named(suite, options->shot);
        if (suite->shots.count == 0) {
            return add_no_shots(
                suite,
                plumb_arena_format(suite->arena, "no shot is named \"%s\"%s", options->shot,
                                   strchr(options->shot, '.') ? "; for SCENE.SHOT, use --filter"
                                                              : ""),
                err);
        }
    }
    if (suite->shots.count == 0) {
        return add_no_shots(suite, "no shot found: its folder lists no file of this name", err);
    }
    if (options->filter_count > 0) {
        PLUMB_TRY(keep_matching(suite, options, err));
    }
    for (size_t i = 0; i < suite->shots.count; i++) {
        suite->selection = plumb_suite_hash_name(suite->selection, suite->shots.items[i].name);
    }
    return options->shard_count > 0 ? keep_shard(suite, options->shard, options->shard_count, err)
                                    : PLUMB_OK;
}
