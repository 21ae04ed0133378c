// A chunk is up to PLUMB_CHUNK_PRIMITIVES primitives of one instance. It is culled in a thread's
// own memory, and only the corners of what may show are kept.
#ifndef PLUMB_RASTER_CHUNKS_H
#define PLUMB_RASTER_CHUNKS_H

#include "raster/bins.h"

static inline uint32_t plumb_primitive_count(const plumb_item *item)
{
    return item->draw->mesh->index_count / item->topology;
}

static inline uint32_t plumb_chunks_in_instance(const plumb_item *item)
{
    return (plumb_primitive_count(item) + PLUMB_CHUNK_PRIMITIVES - 1) / PLUMB_CHUNK_PRIMITIVES;
}

// One thread's memory for that.
typedef struct plumb_workshop plumb_workshop;

// Makes it in worker->workshop. `pass_bytes` is shared by the pass's threads, and starts at 0. NULL
// when memory runs out.
plumb_workshop *plumb_workshop_create(const plumb_pass *pass, plumb_worker *worker,
                                      atomic_size_t *pass_bytes);

// Bins `count` of an item's chunks, which are numbered through all its instances.
plumb_status plumb_workshop_bin(plumb_workshop *shop, const plumb_item *item, size_t first,
                                size_t count, plumb_error *err);

// Gives the newest shelf of what was binned since the last call.
plumb_status plumb_workshop_finish(plumb_workshop *shop, plumb_shelf **out, plumb_error *err);

#endif
