#include "suite/suite.h"

#include "base/files.h"
#include "base/process.h"

#include <stdlib.h>
#include <string.h>

enum {
    POLL_MILLISECONDS = 150
};

typedef struct watched_file {
    const char *path;
    plumb_file_stamp stamp;
} watched_file;

struct plumb_watch {
    plumb_file_observer observer;
    plumb_arena arena;
    const char *path;
    uint32_t listing;
    PLUMB_LIST(watched_file) files;
};

// Stands for the names of the scenes and goldens. What a run itself writes is not among them.
static uint32_t hash_listing(const char *path)
{
    plumb_arena arena = {0};
    plumb_path_list files = {0};
    uint32_t hash = plumb_folder_list(&arena, path, true, &files, NULL);
    for (size_t i = 0; i < files.count; i++) {
        if (plumb_path_has_extension(files.items[i], PLUMB_SCENE_SUFFIX) ||
            plumb_path_has_extension(files.items[i], PLUMB_GOLDEN_SUFFIX)) {
            hash = plumb_suite_hash_name(hash, files.items[i]);
        }
    }
    plumb_arena_free(&arena);
    return hash;
}

// Without memory, a file goes unwatched; the run that reads it is about to fail for the same cause.
static void note_file(plumb_file_observer *observer, const char *path)
{
    plumb_watch *watch = (plumb_watch *)observer;
    const char *copy = plumb_arena_format(&watch->arena, "%s", path);
    watched_file *file = copy ? PLUMB_APPEND(&watch->arena, &watch->files) : NULL;
    if (file) {
        *file = (watched_file){copy, plumb_file_stamp_of(path)};
    }
}

plumb_status plumb_watch_create(const char *path, plumb_watch **out, plumb_error *err)
{
    plumb_watch *watch = *out = calloc(1, sizeof *watch);
    if (watch) {
        watch->observer.note = note_file;
        watch->path = plumb_arena_format(&watch->arena, "%s", path);
        watch->listing = hash_listing(path);
    }
    if (!watch || !watch->path) {
        plumb_watch_destroy(watch);
        *out = NULL;
        return PLUMB_FAIL_MEMORY(err);
    }
    return PLUMB_OK;
}

plumb_file_observer *plumb_watch_observer(plumb_watch *watch)
{
    return watch ? &watch->observer : NULL;
}

bool plumb_watch_has_changed(const plumb_watch *watch)
{
    for (size_t i = 0; i < watch->files.count; i++) {
        const plumb_file_stamp now = plumb_file_stamp_of(watch->files.items[i].path);
        if (memcmp(&now, &watch->files.items[i].stamp, sizeof now) != 0) {
            return true;
        }
    }
    return hash_listing(watch->path) != watch->listing;
}

void plumb_watch_wait(const plumb_watch *watch)
{
    do {
        plumb_sleep(POLL_MILLISECONDS);
    } while (!plumb_watch_has_changed(watch));
}

void plumb_watch_destroy(plumb_watch *watch)
{
    if (watch) {
        plumb_arena_free(&watch->arena);
        free(watch);
    }
}
