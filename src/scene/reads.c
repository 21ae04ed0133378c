#include "scene/reads.h"

#include <string.h>

static void log_path(plumb_reads *reads, const char *path)
{
    reads->out_of_memory |= plumb_path_list_add(&reads->arena, &reads->log, path, NULL) != PLUMB_OK;
}

static void note(plumb_file_observer *observer, const char *path)
{
    plumb_reads *reads = (plumb_reads *)observer;
    log_path(reads, plumb_arena_copy(&reads->arena, path, strlen(path)));
    if (reads->callers) {
        reads->callers->note(reads->callers, path);
    }
}

void plumb_reads_begin(plumb_reads *reads)
{
    if (reads->depth++ == 0) {
        reads->log.count = 0;
        reads->observer.note = note;
        reads->callers = plumb_file_observe(&reads->observer);
    }
}

void plumb_reads_end(plumb_reads *reads)
{
    if (--reads->depth == 0) {
        plumb_file_observe(reads->callers);
    }
}

// Even an empty list is kept: it replaces that of a forgotten item at the same address.
void plumb_reads_remember(plumb_reads *reads, const void *item, size_t mark)
{
    plumb_path_list *files = PLUMB_NEW(&reads->arena, plumb_path_list, 1);
    reads->out_of_memory |=
        !files || plumb_reads_since(reads, mark, &reads->arena, files, NULL) != PLUMB_OK ||
        plumb_cache_add(&reads->by_item, &item, sizeof item, files, NULL) != PLUMB_OK;
}

void plumb_reads_repeat(plumb_reads *reads, const void *item)
{
    plumb_reads_repeat_list(reads, plumb_cache_find(&reads->by_item, &item, sizeof item));
}

void plumb_reads_repeat_list(plumb_reads *reads, const plumb_path_list *files)
{
    for (size_t i = 0; files && i < files->count; i++) {
        log_path(reads, files->items[i]);
    }
}

plumb_status plumb_reads_since(const plumb_reads *reads, size_t mark, plumb_arena *arena,
                               plumb_path_list *out, plumb_error *err)
{
    *out = (plumb_path_list){0};
    PLUMB_TRY(reads->out_of_memory ? PLUMB_FAIL_MEMORY(err) : PLUMB_OK);
    for (size_t i = mark; i < reads->log.count; i++) {
        PLUMB_TRY(plumb_path_list_add(arena, out, reads->log.items[i], err));
    }
    plumb_path_list_sort(out);
    size_t kept = 0;
    for (size_t i = 0; i < out->count; i++) {
        if (kept == 0 || strcmp(out->items[kept - 1], out->items[i]) != 0) {
            out->items[kept++] = out->items[i];
        }
    }
    out->count = kept;
    return PLUMB_OK;
}

void plumb_reads_free(plumb_reads *reads)
{
    plumb_cache_free(&reads->by_item);
    plumb_arena_free(&reads->arena);
}
