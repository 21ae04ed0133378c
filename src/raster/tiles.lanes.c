// Draws a tile: its triangles phase by phase, between loading and storing it.
#include "raster/decals.h"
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
    if (!t->batch_lights || !t->batch_decals || !t->bucket_by_key) {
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
    t->triangle_count = 0;
    return PLUMB_KERNEL(plumb_tile_flush)(t);
}

// Goes through a tile's triangles in drawing order.
typedef struct reader {
    const plumb_bin *bin; // NULL at the end
    const plumb_binned *next, *end;
} reader;

PLUMB_INLINE reader reader_of(const plumb_bin *bin)
{
    if (!bin) {
        return (reader){0};
    }
    if (bin->next) {
        __builtin_prefetch(bin->next->triangles);
        __builtin_prefetch(bin->next->next);
    }
    return (reader){bin, bin->triangles, bin->triangles + bin->count};
}

PLUMB_INLINE bool is_in_phase(const reader *from, plumb_phase phase)
{
    return from->bin && from->next->set->item->phase == phase;
}

// A tile's corners lie scattered in memory, so they are asked for this many triangles ahead.
#define LOOKAHEAD 12

PLUMB_INLINE const plumb_binned *take(reader *from)
{
    const plumb_binned *binned = from->next++;
    if (from->end - binned > LOOKAHEAD) {
        __builtin_prefetch(plumb_binned_corner(binned + LOOKAHEAD, 1));
        __builtin_prefetch(plumb_binned_corner(binned + LOOKAHEAD, 2));
    }
    if (from->next == from->end) {
        *from = reader_of(from->bin->next);
    }
    return binned;
}

static plumb_status add_group(tile *t, plumb_phase phase, const triangle_group *group)
{
    if (phase != PLUMB_PHASE_VISIBILITY) {
        return PLUMB_KERNEL(plumb_tile_add_in_order)(t, group);
    }
    if (t->pass->kind == PLUMB_PASS_SHADOW) {
        PLUMB_KERNEL(plumb_tile_add_depth)(t, group);
    } else {
        PLUMB_KERNEL(plumb_tile_add_visibility)(t, group);
    }
    return PLUMB_OK;
}

// Leaves its last triangles unsettled.
static plumb_status add_phase(tile *t, reader *from, plumb_phase phase)
{
    while (is_in_phase(from, phase)) {
        if (t->triangle_count == TILE_TRIANGLES) {
            PLUMB_TRY(settle(t, phase));
        }
        const int room = plumb_lesser(TILE_TRIANGLES - t->triangle_count, PLUMB_LANES);
        triangle_group group;
        for (group.count = 0; group.count < room && is_in_phase(from, phase); group.count++) {
            group.binned[group.count] = take(from);
        }
        PLUMB_TRY(add_group(t, phase, &group));
    }
    return PLUMB_OK;
}

static plumb_status draw_phase(tile *t, reader *from, plumb_phase phase)
{
    PLUMB_TRY(add_phase(t, from, phase));
    return settle(t, phase);
}

static plumb_status draw_bins(tile *t, const plumb_bin *first)
{
    reader from = reader_of(first);
    PLUMB_TRY(draw_phase(t, &from, PLUMB_PHASE_DEPTH_ONLY));
    PLUMB_TRY(draw_phase(t, &from, PLUMB_PHASE_VISIBILITY));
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

static plumb_status draw(plumb_worker *worker, int index, plumb_error *err)
{
    tile *t = worker->tile_space;
    const plumb_pass *pass = t->pass;
    t->box = box_of_tile(pass, index);
    if (t->box.left > pass->box.right || t->box.right < pass->box.left ||
        t->box.top > pass->box.bottom || t->box.bottom < pass->box.top) {
        return PLUMB_OK;
    }
    t->err = err;
    t->stencil_cleared = false;
    PLUMB_KERNEL(plumb_tile_load)(t);
    PLUMB_TRY(draw_bins(t, pass->bins[index]));
    if (pass->kind != PLUMB_PASS_VALUES) {
        PLUMB_KERNEL(plumb_tile_store)(t);
    }
    return PLUMB_OK;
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
    *depths = (const float *)t->depth[0];
    return draw_bins(t, pass->bins[index]);
}

const plumb_tile_kernels PLUMB_KERNEL(plumb_tile_stage) = {
    .equip = equip, .draw = draw, .draw_depths = draw_depths};
