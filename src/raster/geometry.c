#include "raster/geometry.h"

#include "raster/chunks.h"
#include "raster/loop_shares.h"

enum {
    // The primitives that make a job worth handing to a thread.
    JOB_SIZE = PLUMB_CHUNK_PRIMITIVES,
    // What setting up a chunk costs, in the same unit.
    CHUNK_COST = 8,
};

// A place in the pass's chunks, which are in drawing order.
typedef struct bookmark {
    size_t item, chunk;
} bookmark;

// It ends where the next begins.
typedef struct job {
    bookmark start;
    plumb_shelf *newest;
} job;

typedef struct geometry {
    const plumb_pass *pass;
    plumb_worker *workers;
    plumb_workshop **shops; // by worker, each made on first use
    atomic_size_t bytes;
    PLUMB_LIST(job) jobs; // and one more, which marks the end
} geometry;

static size_t chunk_count(const plumb_item *item)
{
    return (size_t)plumb_chunks_in_instance(item) * plumb_draw_copies(item->draw);
}

static bool add_job(geometry *work, plumb_arena *arena, bookmark start)
{
    job *added = PLUMB_APPEND(arena, &work->jobs);
    if (added) {
        added->start = start;
    }
    return added != NULL;
}

static bool divide(geometry *work, plumb_arena *arena)
{
    const plumb_pass *pass = work->pass;
    size_t room = 0; // in the last job
    for (size_t i = 0; i < pass->item_count; i++) {
        const plumb_item *item = &pass->items[i];
        const size_t chunks = chunk_count(item);
        const size_t cost =
            CHUNK_COST + plumb_lesser((int32_t)plumb_primitive_count(item), PLUMB_CHUNK_PRIMITIVES);
        for (size_t done = 0; done < chunks;) {
            if (room == 0 && !add_job(work, arena, (bookmark){i, done})) {
                return false;
            }
            room = room ? room : JOB_SIZE;
            const size_t left = chunks - done;
            const bool fills = left * cost >= room;
            done += fills ? (room + cost - 1) / cost : left;
            room = fills ? 0 : room - left * cost;
        }
    }
    return add_job(work, arena, (bookmark){pass->item_count, 0});
}

static plumb_status bin_job(void *context, int worker, size_t index, plumb_error *err)
{
    geometry *work = context;
    plumb_workshop **shop = &work->shops[worker];
    *shop = *shop ? *shop : plumb_workshop_create(work->pass, &work->workers[worker], &work->bytes);
    if (!*shop) {
        return PLUMB_FAIL_MEMORY(err);
    }
    job *this_job = &work->jobs.items[index];
    const bookmark end = this_job[1].start;
    for (bookmark at = this_job->start; at.item < end.item + (end.chunk > 0);
         at = (bookmark){at.item + 1, 0}) {
        const plumb_item *item = &work->pass->items[at.item];
        const size_t stop = at.item == end.item ? end.chunk : chunk_count(item);
        PLUMB_TRY(plumb_workshop_bin(*shop, item, at.chunk, stop - at.chunk, err));
    }
    return plumb_workshop_finish(*shop, &this_job->newest, err);
}

plumb_status plumb_pass_bin(plumb_pass *pass, plumb_pool *pool, plumb_worker *workers,
                            plumb_arena *arena, plumb_error *err)
{
    geometry work = {.pass = pass,
                     .workers = workers,
                     .shops = PLUMB_NEW(arena, plumb_workshop *, plumb_pool_size(pool))};
    pass->has_blocks = pass->kind == PLUMB_PASS_SHADOW && pass->any_order;
    pass->bins = PLUMB_NEW(arena, plumb_bin *, plumb_list_count(pass));
    if (!work.shops || !pass->bins || !divide(&work, arena)) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const size_t count = work.jobs.count - 1;
    // Among few triangles, shading a vertex again in each tile would cost more than it saves.
    pass->late_varyings = count > 2;
    pass->view.loop_shares.vertices = plumb_count_looping_vertices(pass);
    PLUMB_TRY(plumb_pool_run(pool, count, bin_job, &work, err));
    for (size_t i = count; i > 0; i--) {
        plumb_bins_link(pass->bins, work.jobs.items[i - 1].newest);
    }
    pass->view.loop_shares.fragments = plumb_count_looping_fragments(pass);
    return plumb_count_looping_lights(pass, arena, &pass->view.loop_shares.lights, err);
}
