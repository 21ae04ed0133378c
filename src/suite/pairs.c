#include "suite/pairs.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

// Any file that `render` takes will do, and both sides go by after's name.
static plumb_status open_scene(plumb_suite *side, const char *after_path, plumb_error *err)
{
    plumb_suite_shot shot = {.scene_file = plumb_file_name(after_path)};
    const bool suffixed = plumb_path_has_extension(shot.scene_file, PLUMB_SCENE_SUFFIX);
    shot.scene_name =
        plumb_arena_copy(side->arena, shot.scene_file,
                         strlen(shot.scene_file) - (suffixed ? strlen(PLUMB_SCENE_SUFFIX) : 0));
    plumb_scene **scene = PLUMB_APPEND(side->arena, &side->scenes);
    if (!scene || !shot.scene_name) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_scene_open(side->path, scene, err));
    shot.scene = *scene;
    return plumb_suite_add_shots(side, shot, err);
}

// Goldens are no concern here.
static void keep_errors(plumb_suite *side)
{
    size_t kept = 0;
    for (size_t i = 0; i < side->faults.count; i++) {
        if (side->faults.items[i].verdict == PLUMB_VERDICT_ERROR) {
            side->faults.items[kept++] = side->faults.items[i];
        }
    }
    side->faults.count = kept;
}

static plumb_status open_side(plumb_pairs *pairs, int index, plumb_error *err)
{
    plumb_suite *side = &pairs->sides[index];
    const bool is_folder = plumb_file_kind_of(side->path) == PLUMB_FILE_FOLDER;
    PLUMB_TRY(is_folder ? plumb_suite_discover(side, err)
                        : open_scene(side, pairs->sides[1].path, err));
    keep_errors(side);
    for (size_t i = 0; i < side->shots.count; i++) {
        plumb_suite_shot *shot = &side->shots.items[i];
        PLUMB_TRY(
            plumb_cache_add(&pairs->by_name[index], shot->name, strlen(shot->name), shot, err));
    }
    return PLUMB_OK;
}

const plumb_suite_shot *plumb_pairs_get(const plumb_pairs *pairs, int side, const char *name)
{
    return plumb_cache_find(&pairs->by_name[side], name, strlen(name));
}

static bool is_at_fault(const plumb_suite *side, const plumb_suite_shot *shot)
{
    for (size_t i = 0; i < side->faults.count; i++) {
        const char *name = side->faults.items[i].name;
        if (strcmp(name, shot->scene_name) == 0 || strcmp(name, shot->name) == 0) {
            return true;
        }
    }
    return false;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const plumb_suite_shot *)a)->name, ((const plumb_suite_shot *)b)->name);
}

static plumb_status merge(plumb_pairs *pairs, plumb_error *err)
{
    plumb_suite *all = &pairs->chosen;
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < pairs->sides[side].shots.count; i++) {
            const plumb_suite_shot *shot = &pairs->sides[side].shots.items[i];
            if (plumb_pairs_get(pairs, !side, shot->name)
                    ? side == 0
                    : is_at_fault(&pairs->sides[!side], shot)) {
                continue;
            }
            plumb_suite_shot *slot = PLUMB_APPEND(all->arena, &all->shots);
            if (!slot) {
                return PLUMB_FAIL_MEMORY(err);
            }
            *slot = *shot;
        }
    }
    if (all->shots.count > 0) {
        qsort(all->shots.items, all->shots.count, sizeof *all->shots.items, compare_names);
    }
    return PLUMB_OK;
}

static plumb_status choose(plumb_pairs *pairs, const plumb_judge_options *options, plumb_error *err)
{
    plumb_suite *all = &pairs->chosen;
    if (all->shots.count == 0 && pairs->sides[0].faults.count + pairs->sides[1].faults.count > 0) {
        return PLUMB_OK;
    }
    // Borrowed, since selection asks whether there is any scene.
    all->scenes = pairs->sides[pairs->sides[1].scenes.count > 0].scenes;
    const plumb_suite_options choice = {.filters = options->filters,
                                        .filter_count = options->filter_count,
                                        .shot = options->shots.shot};
    PLUMB_TRY(plumb_suite_select(all, &choice, err));
    return all->faults.count == 0 ? PLUMB_OK
                                  : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: %s", all->path,
                                               all->faults.items[0].message);
}

plumb_status plumb_pairs_find(plumb_pairs *pairs, const plumb_judge_options *options,
                              bool may_be_new, plumb_error *err)
{
    const char *before = pairs->sides[0].path, *after = pairs->sides[1].path;
    const plumb_file_kind kinds[2] = {plumb_file_kind_of(before), plumb_file_kind_of(after)};
    pairs->chosen = (plumb_suite){.arena = pairs->sides[1].arena, .path = after};
    PLUMB_TRY(open_side(pairs, 1, err));
    if (kinds[0] != PLUMB_FILE_ABSENT &&
        (kinds[0] == PLUMB_FILE_FOLDER) != (kinds[1] == PLUMB_FILE_FOLDER)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s and %s: give two folders or two scenes",
                          before, after);
    }
    if (kinds[0] != PLUMB_FILE_ABSENT || !may_be_new) {
        PLUMB_TRY(open_side(pairs, 0, err));
    }
    PLUMB_TRY(merge(pairs, err));
    return choose(pairs, options, err);
}

void plumb_pairs_close(plumb_pairs *pairs)
{
    for (int side = 0; side < 2; side++) {
        plumb_suite_close(&pairs->sides[side]);
        plumb_cache_free(&pairs->by_name[side]);
    }
}
