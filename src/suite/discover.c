// Finds a suite's shots, and the faults that no choice of shots may hide.
#include "suite/suite.h"

#include "base/files.h"
#include "base/paths.h"
#include "plumbline/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

typedef struct discovery {
    plumb_suite *suite;
    const char *only;       // the one scene file asked for, or NULL
    const char *only_name;  // the same, less its suffix
    plumb_path_list broken; // names of scenes whose shots are unknown
    plumb_path_list homes;  // the folders that hold a scene, in byte order
    bool *claimed;          // for each file, whether it belongs to a shot
} discovery;

static char *without_suffix(plumb_arena *arena, const char *file, const char *suffix)
{
    return plumb_arena_copy(arena, file, strlen(file) - strlen(suffix));
}

static bool is_named_after(const char *file, const char *scene_name)
{
    const size_t length = strlen(scene_name);
    return strncmp(file, scene_name, length) == 0 && file[length] == '.';
}

static bool is_wanted(const discovery *search, const char *scene_file)
{
    return !search->only || strcmp(scene_file, search->only) == 0;
}

plumb_status plumb_suite_add_fault(plumb_suite *suite, plumb_case fault, plumb_error *err)
{
    plumb_case *slot = fault.message ? PLUMB_APPEND(suite->arena, &suite->faults) : NULL;
    if (!slot) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *slot = fault;
    return PLUMB_OK;
}

static plumb_status list_files(discovery *search, plumb_error *err)
{
    plumb_suite *suite = search->suite;
    const char *path = suite->path;
    const plumb_file_kind kind = plumb_file_kind_of(path);
    if (kind == PLUMB_FILE_FOLDER || kind == PLUMB_FILE_ABSENT) {
        suite->prefix = plumb_path_join(suite->arena, path, "");
        return suite->prefix ? plumb_folder_list(suite->arena, path, true, &suite->files, err)
                             : PLUMB_FAIL_MEMORY(err);
    }
    if (!plumb_path_has_extension(path, PLUMB_SCENE_SUFFIX)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s: a suite is a folder or a *%s file; to keep a golden of a shader "
                          "or a model, name it in such a scene, as \"plumbline init\" shows",
                          path, PLUMB_SCENE_SUFFIX);
    }
    // Its neighbours are read too, since their goldens may have names like its own.
    suite->prefix = plumb_path_beside(suite->arena, path, "");
    search->only = suite->prefix ? path + strlen(suite->prefix) : path;
    search->only_name = without_suffix(suite->arena, search->only, PLUMB_SCENE_SUFFIX);
    if (!suite->prefix || !search->only_name) {
        return PLUMB_FAIL_MEMORY(err);
    }
    return plumb_folder_list(suite->arena, *suite->prefix ? suite->prefix : ".", false,
                             &suite->files, err);
}

// Goldens travel to macOS and Windows. A name that is not UTF-8 stays as it is. NULL when memory
// runs out.
static const char *fold(plumb_arena *arena, const char *name)
{
    utf8proc_uint8_t *folded = NULL;
    const utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)name, 0, &folded,
                     UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
    const char *copy =
        size >= 0 ? plumb_arena_copy(arena, (const char *)folded, (size_t)size) : name;
    free(folded);
    return size == UTF8PROC_ERROR_NOMEM ? NULL : copy;
}

plumb_status plumb_suite_add_shots(plumb_suite *suite, plumb_suite_shot shot, plumb_error *err)
{
    const size_t count = plumb_scene_shot_count(shot.scene);
    for (size_t i = 0; i == 0 || i < count; i++) {
        shot.shot = count > 0 ? plumb_scene_shot_name(shot.scene, i) : NULL;
        shot.name = shot.shot
                        ? plumb_arena_format(suite->arena, "%s.%s", shot.scene_name, shot.shot)
                        : shot.scene_name;
        shot.folded = shot.name ? fold(suite->arena, shot.name) : NULL;
        plumb_suite_shot *slot = shot.folded ? PLUMB_APPEND(suite->arena, &suite->shots) : NULL;
        if (!slot) {
            return PLUMB_FAIL_MEMORY(err);
        }
        *slot = shot;
    }
    return PLUMB_OK;
}

static plumb_status add_scene(discovery *search, const char *file, plumb_error *err)
{
    plumb_suite *suite = search->suite;
    const char *name = without_suffix(suite->arena, file, PLUMB_SCENE_SUFFIX);
    const char *path = plumb_arena_format(suite->arena, "%s%s", suite->prefix, file);
    plumb_scene **scene = PLUMB_APPEND(suite->arena, &suite->scenes);
    if (!name || !path || !scene) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const char *home = plumb_path_beside(suite->arena, file, "");
    PLUMB_TRY(plumb_path_list_add(suite->arena, &search->homes, home, err));
    plumb_error why;
    if (plumb_scene_open(path, scene, &why) == PLUMB_OK) {
        const plumb_suite_shot shot = {.scene_file = file, .scene_name = name, .scene = *scene};
        return plumb_suite_add_shots(suite, shot, err);
    }
    PLUMB_TRY(plumb_path_list_add(suite->arena, &search->broken, name, err));
    const plumb_case fault = {.name = name,
                              .verdict = PLUMB_VERDICT_ERROR,
                              .message = plumb_arena_format(suite->arena, "%s", why.message),
                              .scene_path = path};
    return is_wanted(search, file) ? plumb_suite_add_fault(suite, fault, err) : PLUMB_OK;
}

static int compare_shots(const void *first, const void *second)
{
    const plumb_suite_shot *a = first, *b = second;
    int order = plumb_compare_names(a->folded, b->folded);
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : strcmp(a->scene_file, b->scene_file);
}

static const char *describe(const plumb_suite *suite, const plumb_suite_shot *shot)
{
    return shot->shot ? plumb_arena_format(suite->arena, "shot \"%s\" of %s%s", shot->shot,
                                           suite->prefix, shot->scene_file)
                      : plumb_arena_format(suite->arena, "%s%s", suite->prefix, shot->scene_file);
}

static plumb_status refuse_collision(plumb_suite *suite, const plumb_suite_shot *shot,
                                     const plumb_suite_shot *rival, plumb_error *err)
{
    const char *one = describe(suite, shot), *other = describe(suite, rival);
    if (!one || !other) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const char *where = strcmp(shot->name, rival->name)
                            ? " where letter case and the encoding of accents are ignored"
                            : "";
    const char *message =
        plumb_arena_format(suite->arena, "%s and %s would share the golden %s%s%s; rename one", one,
                           other, shot->name, PLUMB_GOLDEN_SUFFIX, where);
    const plumb_case fault = {
        .name = shot->name, .verdict = PLUMB_VERDICT_ERROR, .message = message, .shot = shot->shot};
    return plumb_suite_add_fault(suite, fault, err);
}

// Keeps the wanted shots that have a golden's name to themselves.
static plumb_status keep_unambiguous(discovery *search, plumb_error *err)
{
    plumb_suite *suite = search->suite;
    plumb_suite_shot *shots = suite->shots.items;
    const size_t count = suite->shots.count;
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        do {
            end++;
        } while (end < count && plumb_same_name(shots[first].folded, shots[end].folded));
        for (size_t i = first; i < end; i++) {
            if (!is_wanted(search, shots[i].scene_file)) {
                continue;
            }
            if (end - first == 1) {
                shots[kept++] = shots[i];
            } else {
                const size_t rival = i == first ? first + 1 : first;
                PLUMB_TRY(refuse_collision(suite, &shots[i], &shots[rival], err));
            }
        }
    }
    suite->shots.count = kept;
    return PLUMB_OK;
}

enum {
    SUFFIX_COUNT = 5
};

// All the ways in which the name of a shot's file may end, the golden's first.
static const char *owned_suffix(int index)
{
    const plumb_failure_suffixes test = plumb_suite_suffixes(PLUMB_SUITE_TEST);
    const plumb_failure_suffixes drift = plumb_suite_suffixes(PLUMB_SUITE_ORIGINALS);
    const char *const suffixes[SUFFIX_COUNT] = {PLUMB_GOLDEN_SUFFIX, test.actual, test.diff,
                                                drift.actual, drift.diff};
    return suffixes[index];
}

static plumb_status claim_files(discovery *search, const char *name, plumb_error *err)
{
    for (int s = 0; s < SUFFIX_COUNT; s++) {
        const char *file = plumb_arena_format(search->suite->arena, "%s%s", name, owned_suffix(s));
        if (!file) {
            return PLUMB_FAIL_MEMORY(err);
        }
        size_t index = 0;
        if (plumb_path_list_find(&search->suite->files, file, &index)) {
            search->claimed[index] = true;
        }
    }
    return PLUMB_OK;
}

static bool may_belong_elsewhere(const discovery *search, const char *file)
{
    for (size_t i = 0; i < search->broken.count; i++) {
        if (is_named_after(file, search->broken.items[i])) {
            return true;
        }
    }
    return search->only && !is_named_after(file, search->only_name);
}

static plumb_status add_orphan(plumb_suite *suite, const char *file, const char *path,
                               plumb_error *err)
{
    const plumb_case fault = {
        .name = without_suffix(suite->arena, file, PLUMB_GOLDEN_SUFFIX),
        .verdict = PLUMB_VERDICT_ORPHANED,
        .message = plumb_arena_format(
            suite->arena, "%s is the golden of no shot; delete it, or restore its shot", path),
        .golden_path = path};
    return fault.name ? plumb_suite_add_fault(suite, fault, err) : PLUMB_FAIL_MEMORY(err);
}

static plumb_status note_unclaimed(discovery *search, const char *file, plumb_error *err)
{
    plumb_suite *suite = search->suite;
    int suffix = 0;
    while (suffix < SUFFIX_COUNT && !plumb_path_has_extension(file, owned_suffix(suffix))) {
        suffix++;
    }
    if (suffix == SUFFIX_COUNT || may_belong_elsewhere(search, file)) {
        return PLUMB_OK;
    }
    const char *path = plumb_arena_format(suite->arena, "%s%s", suite->prefix, file);
    if (!path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    if (suffix == 0) {
        return add_orphan(suite, file, path, err);
    }
    // A folder without scenes may be another run's report.
    const char *folder = plumb_path_beside(suite->arena, file, "");
    if (!folder) {
        return PLUMB_FAIL_MEMORY(err);
    }
    size_t index = 0;
    return plumb_path_list_find(&search->homes, folder, &index)
               ? plumb_path_list_add(suite->arena, &suite->leftovers, path, err)
               : PLUMB_OK;
}

static plumb_status find_unclaimed(discovery *search, plumb_error *err)
{
    plumb_suite *suite = search->suite;
    search->claimed = PLUMB_NEW(suite->arena, bool, suite->files.count + 1);
    if (!search->claimed) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < suite->shots.count; i++) {
        PLUMB_TRY(claim_files(search, suite->shots.items[i].name, err));
    }
    for (size_t i = 0; i < suite->files.count; i++) {
        if (!search->claimed[i]) {
            PLUMB_TRY(note_unclaimed(search, suite->files.items[i], err));
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_suite_discover(plumb_suite *suite, plumb_error *err)
{
    discovery search = {.suite = suite};
    PLUMB_TRY(list_files(&search, err));
    for (size_t i = 0; i < suite->files.count; i++) {
        if (plumb_path_has_extension(suite->files.items[i], PLUMB_SCENE_SUFFIX)) {
            PLUMB_TRY(add_scene(&search, suite->files.items[i], err));
        }
    }
    if (suite->shots.count > 0) {
        qsort(suite->shots.items, suite->shots.count, sizeof *suite->shots.items, compare_shots);
    }
    plumb_path_list_sort(&search.homes);
    PLUMB_TRY(find_unclaimed(&search, err));
    return keep_unambiguous(&search, err);
}

void plumb_suite_close(plumb_suite *suite)
{
    plumb_report_destroy(suite->report);
    for (size_t i = 0; i < suite->scenes.count; i++) {
        plumb_scene_destroy(suite->scenes.items[i]);
    }
}
