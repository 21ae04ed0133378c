// Draws a tile: its triangles phase by phase, between loading and storing it.
#include "raster/decals.h"
#include "raster/observer.h"
#include "raster/setup.h"

static bool equip(const plumb_pass *pass, const plumb_srgb_table *srgb, plumb_worker *worker)
{
    tile *t = plumb_arena_alloc_lanes(&worker->arena, 1, sizeof *t);
    if (!t) {
        return false;
    }
    memset(t, 0, offsetof(tile, color));
    t->pass = pass;
    t->srgb = srgb;
    t->worker = worker;
    t->samples = pass->view.samples;
    t->batch_lights = PLUMB_NEW(&worker->arena, const plumb_light *, pass->lights.count);
    t->bucket_by_key = PLUMB_NEW(&worker->arena, uint16_t, pass->batch_key_count);
    t->batch_decals =
        PLUMB_NEW(&worker->arena, const plumb_decal *, pass->decals ? pass->decals->count : 0);
    t->vertex_worker =
        (plumb_worker){.scratch = plumb_arena_alloc_lanes(&worker->arena, 1, pass->scratch_size),
                       .vertex_space = plumb_arena_alloc_lanes(&worker->arena, PLUMB_BATCH_GROUPS,
                                                               sizeof(plumb_vertex)),
                       .shadow_reader = worker->shadow_reader};
    if (!t->vertex_worker.scratch || !t->vertex_worker.vertex_space || !t->batch_lights ||
        !t->batch_decals || !t->bucket_by_key) {
        return false;
    }
    for (int i = 0; i < pass->lights.directional_count; i++) {
        t->batch_lights[i] = pass->lights.all[i];
    }
    for (int i = 0; i < TILE_QUADS_ACROSS; i++) {
        t->quad_x[i] = (floatq){0, 1, 0, 1} + (float)(2 * i);
        t->quad_y[i] = (floatq){0, 0, 1, 1} + (float)(2 * i);
    }
    // NO_TRIANGLE in every lane. Shading the winners leaves it so for the next tile.
    memset(t->winner, 0xff, t->samples * sizeof t->winner[0]);
    worker->tile_space = t;
    return true;
}

// Shades all that waits, which frees the tile's triangles.
static plumb_status settle(tile *t, plumb_phase phase)
{
    if (phase == PLUMB_PHASE_VISIBILITY && t->triangle_count > 0) {
        PLUMB_TRY(PLUMB_KERNEL(plumb_tile_shade_visible)(t));
    }
    PLUMB_TRY(PLUMB_KERNEL(plumb_tile_flush)(t));
    t->triangle_count = 0;
    plumb_arena_reset(&t->worker->late_corners);
    return PLUMB_OK;
}

// Goes through a tile's triangles in drawing order.
typedef struct reader {
    const plumb_bin *bin; // NULL at the end
    int taken;            // of that bin's
} reader;

static bool is_in_phase(const reader *from, plumb_phase phase)
{
    return from->bin && from->bin->phase == phase;
}

// Moves triangles of the phase to the tile's arrivals, and returns how many. Their corners lie
// scattered in memory, so all are asked for at once.
static int receive(tile *t, reader *from, plumb_phase phase, int most)
{
    int count = 0;
    while (count < most && is_in_phase(from, phase)) {
        const plumb_bin *bin = from->bin;
        const int share = plumb_lesser(bin->count - from->taken, most - count);
        const plumb_binned *first = bin->triangles + from->taken;
        __builtin_prefetch(bin->next);
        for (const plumb_binned *binned = first; binned < first + share; binned++) {
            __builtin_prefetch(binned->set);
            t->arrivals[count++] = binned;
        }
        from->taken += share;
        *from = from->taken < bin->count ? *from : (reader){bin->next, 0};
    }
    for (int i = 0; i < count; i++) {
        __builtin_prefetch(plumb_binned_corner(t->arrivals[i], 0));
        __builtin_prefetch(plumb_binned_corner(t->arrivals[i], 1));
        __builtin_prefetch(plumb_binned_corner(t->arrivals[i], 2));
    }
    return count;
}

// `order` lists the arrivals, or is NULL to take them as they came.
static plumb_status add_arrivals(tile *t, plumb_phase phase, int count, const uint16_t *order)
{
    for (int first = 0; first < count; first += PLUMB_LANES) {
        triangle_group group;
        group.count = plumb_lesser(count - first, PLUMB_LANES);
        PLUMB_UNROLL
        for (int lane = 0; lane < PLUMB_LANES; lane++) {
            const int turn = plumb_lesser(first + lane, count - 1);
            const int arrival = order ? order[turn] : turn;
            group.binned[lane] = t->arrivals[arrival];
            group.ranks[lane] = NO_TRIANGLE - 1 - arrival;
        }
        if (phase != PLUMB_PHASE_VISIBILITY) {
            PLUMB_TRY(PLUMB_KERNEL(plumb_tile_add_in_order)(t, &group));
        } else if (t->pass->kind == PLUMB_PASS_SHADOW) {
            PLUMB_KERNEL(plumb_tile_add_depth)(t, &group);
        } else {
            PLUMB_KERNEL(plumb_tile_add_visibility)(t, &group);
        }
    }
    return PLUMB_OK;
}

// Leaves its last triangles unsettled.
static plumb_status add_phase(tile *t, reader *from, plumb_phase phase)
{
    const int at_once = 64;
    while (is_in_phase(from, phase)) {
        if (t->triangle_count == TILE_TRIANGLES) {
            PLUMB_TRY(settle(t, phase));
        }
        const int most = plumb_lesser(TILE_TRIANGLES - t->triangle_count, at_once);
        PLUMB_TRY(add_arrivals(t, phase, receive(t, from, phase, most), NULL));
    }
    return PLUMB_OK;
}

static plumb_status draw_phase(tile *t, reader *from, plumb_phase phase)
{
    PLUMB_TRY(add_phase(t, from, phase));
    return settle(t, phase);
}

// The bits of a depth grow with it.
static int32_t nearness_of(const plumb_binned *binned)
{
    int32_t nearest = 0;
    for (int i = 0; i < 3; i++) {
        int32_t bits = 0;
        memcpy(&bits, &plumb_binned_corner(binned, i)->depth, sizeof bits);
        nearest = plumb_greater(nearest, bits);
    }
    return nearest;
}

// Roughly, by a counting sort: the order only saves work.
static void sort_near_to_far(const tile *t, int count, uint16_t *order)
{
    enum {
        STEP_BITS = 7
    };
    int32_t steps[TILE_ARRIVALS];
    int32_t nearest = 0;
    int32_t farthest = INT32_MAX;
    for (int i = 0; i < count; i++) {
        steps[i] = nearness_of(t->arrivals[i]);
        nearest = plumb_greater(nearest, steps[i]);
        farthest = plumb_lesser(farthest, steps[i]);
    }
    const int shift = plumb_greater(32 - STEP_BITS - __builtin_clz((nearest - farthest) | 1), 0);
    uint16_t starts[(1 << STEP_BITS) + 1] = {0};
    for (int i = 0; i < count; i++) {
        steps[i] = (nearest - steps[i]) >> shift;
        starts[steps[i] + 1]++;
    }
    for (int step = 1; step < 1 << STEP_BITS; step++) {
        starts[step] += starts[step - 1];
    }
    for (int i = 0; i < count; i++) {
        order[starts[steps[i]]++] = (uint16_t)i;
    }
}

static void forget_ranks(tile *t)
{
    for (int sample = 0; sample < t->samples; sample++) {
        for (intw *winner = t->winner[sample]; winner < t->winner[sample] + TILE_GROUPS; winner++) {
            *winner = max_intw(*winner, splat_intw(NO_TRIANGLE));
        }
    }
}

// Cutouts go from near to far, and before the other opaque triangles are shaded, so that little is
// shaded and then hidden.
static plumb_status add_cutouts_by_depth(tile *t, reader *from)
{
    if (t->triangle_count > TILE_TRIANGLES - TILE_ARRIVALS) {
        PLUMB_TRY(settle(t, PLUMB_PHASE_VISIBILITY));
    }
    const int unshaded = t->triangle_count;
    const int count = receive(t, from, PLUMB_PHASE_CUTOUT, TILE_ARRIVALS);
    uint16_t order[TILE_ARRIVALS];
    sort_near_to_far(t, count, order);
    t->by_rank = t->pass->kind != PLUMB_PASS_SHADOW; // where a tie makes no difference
    PLUMB_TRY(add_arrivals(t, PLUMB_PHASE_CUTOUT, count, order));
    PLUMB_TRY(PLUMB_KERNEL(plumb_tile_flush)(t));
    if (t->by_rank) {
        forget_ranks(t);
    }
    t->by_rank = false;
    t->triangle_count = unshaded;
    plumb_arena_reset(&t->worker->late_corners);
    return PLUMB_OK;
}

static plumb_status draw_bins(tile *t, const plumb_bin *first)
{
    reader from = {first, 0};
    PLUMB_TRY(draw_phase(t, &from, PLUMB_PHASE_DEPTH_ONLY));
    PLUMB_TRY(add_phase(t, &from, PLUMB_PHASE_VISIBILITY));
    while (t->pass->any_order && is_in_phase(&from, PLUMB_PHASE_CUTOUT)) {
        PLUMB_TRY(add_cutouts_by_depth(t, &from));
    }
    PLUMB_TRY(settle(t, PLUMB_PHASE_VISIBILITY));
    PLUMB_TRY(draw_phase(t, &from, PLUMB_PHASE_CUTOUT));
    PLUMB_KERNEL(plumb_tile_draw_backdrop)(t);
    return draw_phase(t, &from, PLUMB_PHASE_BLENDED);
}

static plumb_box box_of_tile(const plumb_pass *pass, int index)
{
    const int left = index % pass->tiles_across * PLUMB_TILE_SIZE;
    const int top = index / pass->tiles_across * PLUMB_TILE_SIZE;
    return (plumb_box){left, top, plumb_lesser(left + PLUMB_TILE_SIZE, pass->width) - 1,
                       plumb_lesser(top + PLUMB_TILE_SIZE, pass->height) - 1};
}

static bool is_wanted(const plumb_pass *pass, plumb_box box)
{
    const uint8_t *wanted = pass->observer ? pass->observer->wanted : NULL;
    bool any = !wanted;
    for (int y = box.top; !any && y <= box.bottom; y++) {
        any = memchr(wanted + (size_t)y * pass->width + box.left, 1, box.right + 1 - box.left);
    }
    return any;
}

static plumb_status check_expected(const plumb_pass *pass, plumb_box box, plumb_error *err)
{
    const uint32_t *drawn = pass->target->pixels, *expected = pass->expected->pixels;
    const size_t size = (size_t)(box.right + 1 - box.left) * sizeof *drawn;
    for (int y = box.top; y <= box.bottom; y++) {
        const size_t first = (size_t)y * pass->width + box.left;
        if (memcmp(drawn + first, expected + first, size) != 0) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "the picture is not the expected one");
        }
    }
    return PLUMB_OK;
}

static plumb_status draw(plumb_worker *worker, int index, plumb_error *err)
{
    tile *t = worker->tile_space;
    const plumb_pass *pass = t->pass;
    t->box = box_of_tile(pass, index);
    if (t->box.left > pass->box.right || t->box.right < pass->box.left ||
        t->box.top > pass->box.bottom || t->box.bottom < pass->box.top ||
        !is_wanted(pass, t->box)) {
        return PLUMB_OK;
    }
    t->err = err;
    t->stencil_cleared = false;
    t->is_blank = pass->kind == PLUMB_PASS_COLOR && !pass->view.environment.has_backdrop &&
                  !pass->bins[index] && !plumb_block_bins(pass, index);
    memset(t->farthest, 0, sizeof t->farthest);
    PLUMB_KERNEL(plumb_tile_load)(t);
    PLUMB_TRY(draw_bins(t, pass->bins[index]));
    if (pass->kind != PLUMB_PASS_VALUES) {
        PLUMB_KERNEL(plumb_tile_store)(t);
    }
    return pass->expected ? check_expected(pass, t->box, err) : PLUMB_OK;
}

static plumb_status draw_depths(plumb_worker *worker, const plumb_pass *pass, int index,
                                const float **depths, plumb_error *err)
{
    tile *t = worker->tile_space;
    if (t->pass != pass) {
        t->pass = pass;
        t->queue.item = t->queue.last_shaded = NULL;
    }
    t->box = box_of_tile(pass, index);
    t->err = err;
    memset(t->depth[0], 0, sizeof t->depth[0]);
    memset(t->farthest, 0, sizeof t->farthest);
    *depths = (const float *)t->depth[0];
    PLUMB_TRY(draw_bins(t, plumb_block_bins(pass, index)));
    return draw_bins(t, pass->bins[index]);
}

const plumb_tile_kernels PLUMB_KERNEL(plumb_tile_stage) = {
    .equip = equip, .draw = draw, .draw_depths = draw_depths};
