// Worker threads. One thread uses a pool at a time, and works in it as worker 0.
#ifndef PLUMB_BASE_POOL_H
#define PLUMB_BASE_POOL_H

#include "plumbline/status.h"

#include <stddef.h>

#define PLUMB_MAX_THREADS 256

typedef struct plumb_pool plumb_pool;

typedef plumb_status (*plumb_job)(void *context, int worker, size_t index, plumb_error *err);

// How many threads can run at once, at most PLUMB_MAX_THREADS.
int plumb_processor_count(void);

// `threads` is 0 for one on each processor. On PLUMB_OK the caller owns *out.
plumb_status plumb_pool_create(int threads, plumb_pool **out, plumb_error *err);

// Accepts NULL.
void plumb_pool_destroy(plumb_pool *pool);

int plumb_pool_size(const plumb_pool *pool);

// Runs `job` for each index below `count`, in the default floating-point mode. Jobs start in
// order and none starts after a failure; of several failures, the lowest index is reported.
plumb_status plumb_pool_run(plumb_pool *pool, size_t count, plumb_job job, void *context,
                            plumb_error *err);

#endif
