// The files that loading reads, including those that a cache spared it.
#ifndef PLUMB_SCENE_READS_H
#define PLUMB_SCENE_READS_H

#include "base/files.h"
#include "base/folders.h"
#include "scene/cache.h"

// Zeroed, it is empty and not listening.
typedef struct plumb_reads {
    plumb_file_observer observer;
    plumb_file_observer *callers;
    int depth; // of loads within loads
    bool out_of_memory;
    plumb_arena arena;
    plumb_path_list log; // of the outermost load so far, with repeats
    plumb_cache by_item;
} plumb_reads;

// Logs what this thread reads between the two. They nest.
void plumb_reads_begin(plumb_reads *reads);
void plumb_reads_end(plumb_reads *reads);

static inline size_t plumb_reads_mark(const plumb_reads *reads)
{
    return reads->log.count;
}

// A cached item was made from all that was read since `mark`.
void plumb_reads_remember(plumb_reads *reads, const void *item, size_t mark);

// Logs the files of a cached item as if they were read again.
void plumb_reads_repeat(plumb_reads *reads, const void *item);

// The same for paths that plumb_reads_since gave.
void plumb_reads_repeat_list(plumb_reads *reads, const plumb_path_list *files);

// The paths since `mark`, sorted and each once. They last as long as `reads`.
plumb_status plumb_reads_since(const plumb_reads *reads, size_t mark, plumb_arena *arena,
                               plumb_path_list *out, plumb_error *err);

void plumb_reads_free(plumb_reads *reads);

#endif
