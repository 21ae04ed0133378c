#include "raster/geometry.h"

#include "raster/primitives.h"
#include "raster/vertices.h"
#include "raster/view.h"

enum {
    // The vertices, or primitives, that make a job worth handing to a thread.
    JOB_SIZE = 8192,
    // What setting up an instance costs, in the same unit.
    INSTANCE_COST = 16,
};

// Either whole instances of a small mesh, or some primitives of one instance of a large mesh,
// whose vertices were shaded beforehand.
typedef struct span {
    const plumb_item *item;
    const plumb_corner_set *shaded; // NULL for a small mesh
    uint32_t first, count;          // instances or primitives
} span;

typedef struct job {
    size_t first_span, span_count;
    size_t cost;
    plumb_bin *newest_bin;
} job;

typedef struct geometry {
    const plumb_pass *pass;
    const plumb_vertex_kernels *kernels;
    plumb_worker *workers;
    plumb_arena *arena;
    PLUMB_LIST(plumb_vertex_run) runs;
    PLUMB_LIST(span) spans;
    PLUMB_LIST(job) jobs;
} geometry;

static uint32_t primitive_count(const plumb_item *item)
{
    return item->draw->mesh->index_count / item->topology;
}

static uint32_t instance_count(const plumb_item *item)
{
    return item->draw->instances ? item->draw->instance_count : 1;
}

// Whether the picture stays within the mesh's bounds.
static bool keeps_to_bounds(const plumb_item *item)
{
    const uint32_t moves = PLUMB_WRITES_VERTEX | PLUMB_WRITES_POSITION | PLUMB_WRITES_MODELVIEW |
                           PLUMB_WRITES_PROJECTION | PLUMB_WRITES_Z_CLIP_SCALE;
    return item->topology == PLUMB_TRIANGLES && !(item->state->writes & moves) &&
           !(item->state->modes & (PLUMB_MODE_SKIP_VERTEX_TRANSFORM | PLUMB_MODE_WIREFRAME));
}

// Returns false if the instance is out of sight.
static bool place(const plumb_pass *pass, const plumb_item *item, uint32_t instance,
                  plumb_placement *out)
{
    const plumb_instance *instances = item->draw->instances;
    *out = instances ? plumb_placement_of_instance(&pass->view, &item->placement,
                                                   &instances[instance], instance)
                     : item->placement;
    return !keeps_to_bounds(item) ||
           plumb_view_may_show(&pass->view, &out->modelview_matrix, item->draw->mesh);
}

// Makes room for an instance's corners, and describes the run of all its vertices.
static const plumb_corner_set *allocate_set(plumb_arena *arena, const plumb_item *item,
                                            uint32_t instance, const plumb_placement *placement,
                                            plumb_vertex_run *whole)
{
    const plumb_draw *draw = item->draw;
    plumb_corner_set *set = PLUMB_NEW(arena, plumb_corner_set, 1);
    void *corners =
        plumb_arena_alloc_lanes(arena, draw->mesh->vertex_count, item->layout->corner_size);
    if (!set || !corners) {
        return NULL;
    }
    *set = (plumb_corner_set){item, corners, instance};
    *whole = (plumb_vertex_run){
        .item = item,
        .placement = placement,
        .instance_color =
            draw->instances ? draw->instances[instance].color : (plumb_vec4){1, 1, 1, 1},
        .count = draw->mesh->vertex_count,
        .corners = corners,
    };
    return set;
}

static bool add_span(geometry *work, span part, size_t cost)
{
    span *added = PLUMB_APPEND(work->arena, &work->spans);
    job *last = work->jobs.count ? &work->jobs.items[work->jobs.count - 1] : NULL;
    if (!last || last->cost >= JOB_SIZE) {
        last = PLUMB_APPEND(work->arena, &work->jobs);
    }
    if (!added || !last) {
        return false;
    }
    *added = part;
    last->span_count++;
    last->first_span = work->spans.count - last->span_count;
    last->cost += cost;
    return true;
}

static uint32_t next_share(uint32_t first, uint32_t total, uint32_t most)
{
    return total - first < most ? total - first : most;
}

static bool divide_large_instance(geometry *work, const plumb_item *item, uint32_t instance)
{
    plumb_placement *placement = PLUMB_NEW(work->arena, plumb_placement, 1);
    if (!placement || !place(work->pass, item, instance, placement)) {
        return placement != NULL;
    }
    plumb_vertex_run whole;
    const plumb_corner_set *set = allocate_set(work->arena, item, instance, placement, &whole);
    if (!set) {
        return false;
    }
    for (uint32_t first = 0; first < whole.count; first += JOB_SIZE) {
        plumb_vertex_run *run = PLUMB_APPEND(work->arena, &work->runs);
        if (!run) {
            return false;
        }
        *run = whole;
        run->first = first;
        run->count = next_share(first, whole.count, JOB_SIZE);
    }
    const uint32_t primitives = primitive_count(item);
    for (uint32_t first = 0; first < primitives; first += JOB_SIZE) {
        const uint32_t count = next_share(first, primitives, JOB_SIZE);
        if (!add_span(work, (span){item, set, first, count}, count)) {
            return false;
        }
    }
    return true;
}

static bool divide_item(geometry *work, const plumb_item *item)
{
    if (primitive_count(item) == 0) {
        return true;
    }
    const size_t cost = INSTANCE_COST + item->draw->mesh->vertex_count + primitive_count(item);
    const bool large = cost > 4 * JOB_SIZE;
    const uint32_t instances = instance_count(item);
    const uint32_t together = (uint32_t)((JOB_SIZE + cost - 1) / cost);
    for (uint32_t first = 0; first < instances; first += together) {
        const uint32_t count = next_share(first, instances, together);
        if (!(large ? divide_large_instance(work, item, first)
                    : add_span(work, (span){item, NULL, first, count}, count * cost))) {
            return false;
        }
    }
    return true;
}

static plumb_status shade_run(void *context, int worker, size_t index, plumb_error *err)
{
    const geometry *work = context;
    return work->kernels->shade(work->pass, &work->workers[worker], &work->runs.items[index], err);
}

static plumb_status bin_instance(const geometry *work, plumb_binner *binner, const plumb_item *item,
                                 uint32_t instance, plumb_error *err)
{
    plumb_placement placement;
    if (!place(work->pass, item, instance, &placement)) {
        return PLUMB_OK;
    }
    plumb_vertex_run whole;
    const plumb_corner_set *set =
        allocate_set(&binner->worker->arena, item, instance, &placement, &whole);
    if (!set) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(work->kernels->shade(work->pass, binner->worker, &whole, err));
    plumb_assemble(binner, set, 0, primitive_count(item));
    return PLUMB_OK;
}

static plumb_status bin_job(void *context, int worker, size_t index, plumb_error *err)
{
    const geometry *work = context;
    job *this_job = &work->jobs.items[index];
    plumb_binner binner = {.pass = work->pass, .worker = &work->workers[worker], .job = index};
    for (size_t i = 0; i < this_job->span_count; i++) {
        const span *part = &work->spans.items[this_job->first_span + i];
        if (part->shaded) {
            plumb_assemble(&binner, part->shaded, part->first, part->count);
            continue;
        }
        for (uint32_t instance = part->first; instance < part->first + part->count; instance++) {
            PLUMB_TRY(bin_instance(work, &binner, part->item, instance, err));
        }
    }
    this_job->newest_bin = binner.newest;
    return binner.out_of_memory ? PLUMB_FAIL_MEMORY(err) : PLUMB_OK;
}

static bool equip(const geometry *work, plumb_worker *worker)
{
    worker->vertex_space = plumb_arena_alloc_lanes(&worker->arena, 1, work->kernels->space_size);
    worker->open_bins = PLUMB_NEW(&worker->arena, plumb_bin *, work->pass->tile_count);
    return worker->vertex_space && worker->open_bins;
}

plumb_status plumb_pass_bin(plumb_pass *pass, plumb_pool *pool, plumb_worker *workers,
                            plumb_arena *arena, plumb_error *err)
{
    static const plumb_vertex_kernels *const kernels[PLUMB_ISA_COUNT] =
        PLUMB_KERNEL_TABLE(plumb_vertex_stage);
    geometry work = {
        .pass = pass, .kernels = kernels[pass->isa], .workers = workers, .arena = arena};
    pass->bins = PLUMB_NEW(arena, plumb_bin *, pass->tile_count);
    bool ready = pass->bins != NULL;
    for (int i = 0; ready && i < plumb_pool_size(pool); i++) {
        ready = equip(&work, &workers[i]);
    }
    for (size_t i = 0; ready && i < pass->item_count; i++) {
        ready = divide_item(&work, &pass->items[i]);
    }
    if (!ready) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_pool_run(pool, work.runs.count, shade_run, &work, err));
    PLUMB_TRY(plumb_pool_run(pool, work.jobs.count, bin_job, &work, err));
    for (size_t i = work.jobs.count; i > 0; i--) {
        plumb_bins_link(pass->bins, work.jobs.items[i - 1].newest_bin);
    }
    return PLUMB_OK;
}
