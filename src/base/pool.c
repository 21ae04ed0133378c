#include "base/pool.h"

#include "base/float_mode.h"
#include "base/inputs.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct thread_start {
    plumb_pool *pool;
    int worker;
    pthread_t thread;
} thread_start;

struct plumb_pool {
    pthread_mutex_t lock;
    pthread_cond_t work_posted, work_done;
    uint64_t round;
    bool round_open, closing;
    int busy;

    plumb_job job;
    void *context;
    plumb_inputs *inputs; // the caller's
    size_t count;
    atomic_size_t next;
    size_t failed_index;
    plumb_status status;
    plumb_error failure;

    int size;
    thread_start threads[];
};

int plumb_processor_count(void)
{
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    if (count < 1) {
        return 1;
    }
    return count < PLUMB_MAX_THREADS ? (int)count : PLUMB_MAX_THREADS;
}

static void record_failure(plumb_pool *pool, size_t index, plumb_status status,
                           const plumb_error *failure)
{
    atomic_store(&pool->next, pool->count);
    pthread_mutex_lock(&pool->lock);
    if (index < pool->failed_index) {
        pool->failed_index = index;
        pool->status = status;
        pool->failure = *failure;
    }
    pthread_mutex_unlock(&pool->lock);
}

static void run_jobs(plumb_pool *pool, int worker)
{
    const fenv_t callers_mode = plumb_float_mode_enter();
    plumb_error failure;
    failure.message[0] = '\0';
    for (size_t i = atomic_fetch_add(&pool->next, 1); i < pool->count;
         i = atomic_fetch_add(&pool->next, 1)) {
        const plumb_status status = pool->job(pool->context, worker, i, &failure);
        if (status != PLUMB_OK) {
            record_failure(pool, i, status, &failure);
        }
    }
    plumb_float_mode_leave(&callers_mode);
}

// A thread that wakes after a round has closed skips it, so that nobody waits for a sleeper.
static void *serve(void *argument)
{
    const thread_start *start = argument;
    plumb_pool *pool = start->pool;
    uint64_t served = 0;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->round_open && pool->round != served) {
            served = pool->round;
            pool->busy++;
            plumb_inputs_adopt(pool->inputs);
            pthread_mutex_unlock(&pool->lock);
            run_jobs(pool, start->worker);
            pthread_mutex_lock(&pool->lock);
            pool->busy--;
            pthread_cond_signal(&pool->work_done);
        } else {
            pthread_cond_wait(&pool->work_posted, &pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

plumb_status plumb_pool_create(int threads, plumb_pool **out, plumb_error *err)
{
    *out = NULL;
    if (threads < 0 || threads > PLUMB_MAX_THREADS) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT, "cannot use %d threads: the range is 1 to %d",
                          threads, PLUMB_MAX_THREADS);
    }
    threads = threads ? threads : plumb_processor_count();
    plumb_pool *pool = calloc(1, sizeof *pool + (size_t)threads * sizeof(thread_start));
    if (!pool) {
        return PLUMB_FAIL_MEMORY(err);
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_posted, NULL);
    pthread_cond_init(&pool->work_done, NULL);
    for (pool->size = 1; pool->size < threads; pool->size++) {
        thread_start *start = &pool->threads[pool->size];
        *start = (thread_start){.pool = pool, .worker = pool->size};
        if (pthread_create(&start->thread, NULL, serve, start) != 0) {
            plumb_pool_destroy(pool);
            return PLUMB_FAIL(err, PLUMB_ERROR_MEMORY, "cannot start %d threads", threads);
        }
    }
    *out = pool;
    return PLUMB_OK;
}

void plumb_pool_destroy(plumb_pool *pool)
{
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->work_posted);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 1; i < pool->size; i++) {
        pthread_join(pool->threads[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->work_done);
    pthread_cond_destroy(&pool->work_posted);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int plumb_pool_size(const plumb_pool *pool)
{
    return pool->size;
}

plumb_status plumb_pool_run(plumb_pool *pool, size_t count, plumb_job job, void *context,
                            plumb_error *err)
{
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->context = context;
    pool->inputs = plumb_inputs_of_thread();
    pool->count = count;
    atomic_store(&pool->next, 0);
    pool->failed_index = SIZE_MAX;
    pool->status = PLUMB_OK;
    pool->round++;
    pool->round_open = count > 1;
    if (pool->round_open) {
        pthread_cond_broadcast(&pool->work_posted);
    }
    pthread_mutex_unlock(&pool->lock);

    run_jobs(pool, 0);

    pthread_mutex_lock(&pool->lock);
    pool->round_open = false;
    while (pool->busy > 0) {
        pthread_cond_wait(&pool->work_done, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    if (pool->status != PLUMB_OK && err) {
        *err = pool->failure;
    }
    return pool->status;
}
