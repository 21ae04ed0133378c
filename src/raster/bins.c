#include "raster/bins.h"

#include "raster/frame_limits.h"

// Threads add to the pass's total only this often, and when they shelve.
#define COUNTING_STEP ((size_t)1 << 20)

static void count_bytes(plumb_binner *binner)
{
    const size_t added = binner->uncounted_bytes;
    binner->uncounted_bytes = 0;
    if (atomic_fetch_add(binner->pass_bytes, added) + added > PLUMB_MAX_GEOMETRY_BYTES) {
        binner->status = PLUMB_ERROR_LIMIT;
    }
}

static void *take(plumb_binner *binner, size_t bytes)
{
    binner->uncounted_bytes += (bytes + 63) & ~(size_t)63; // as the arena aligns it
    if (binner->uncounted_bytes > COUNTING_STEP) {
        count_bytes(binner);
    }
    if (binner->status != PLUMB_OK) {
        return NULL;
    }
    void *memory = plumb_arena_alloc_lanes(binner->arena, 1, bytes);
    binner->status = memory ? PLUMB_OK : PLUMB_ERROR_MEMORY;
    return memory;
}

plumb_corner_set *plumb_binner_add_set(plumb_binner *binner, const plumb_item *item,
                                       uint32_t instance, uint32_t first_primitive, uint32_t count,
                                       size_t corner_size)
{
    plumb_corner_set *set = take(binner, sizeof *set + count * corner_size);
    if (set) {
        *set = (plumb_corner_set){item, instance, first_primitive, corner_size};
    }
    return set;
}

// Counts each tile's triangles in `by_tile`, and returns how many tiles it has listed as touched.
static uint32_t count_by_tile(plumb_binner *binner)
{
    uint32_t touched = 0;
    for (uint32_t i = 0; i < binner->unsorted_count; i++) {
        const uint32_t tile = binner->tiles[i];
        binner->touched[touched] = tile;
        touched += binner->by_tile[tile]++ == 0;
    }
    return touched;
}

// A counting sort, which keeps each tile's triangles in order.
static void fill_shelf(plumb_binner *binner, plumb_shelf *shelf)
{
    plumb_binned *sorted = (plumb_binned *)&shelf->bins[shelf->count];
    uint32_t *by_tile = binner->by_tile;
    uint32_t start = 0;
    for (size_t i = 0; i < shelf->count; i++) {
        const uint32_t tile = binner->touched[i];
        shelf->bins[i] = (plumb_bin){NULL, sorted + start, tile, (uint16_t)by_tile[tile],
                                     (uint16_t)binner->phase};
        by_tile[tile] = start;
        start += shelf->bins[i].count;
    }
    for (uint32_t i = 0; i < start; i++) {
        sorted[by_tile[binner->tiles[i]]++] = binner->unsorted[i];
    }
}

void plumb_binner_shelve(plumb_binner *binner)
{
    const uint32_t touched = count_by_tile(binner);
    const size_t bytes = sizeof(plumb_shelf) + touched * sizeof(plumb_bin) +
                         binner->unsorted_count * sizeof(plumb_binned);
    plumb_shelf *shelf = touched > 0 ? take(binner, bytes) : NULL;
    if (shelf) {
        *shelf = (plumb_shelf){binner->newest, touched};
        binner->newest = shelf;
        fill_shelf(binner, shelf);
    }
    for (uint32_t i = 0; i < touched; i++) {
        binner->by_tile[binner->touched[i]] = 0;
    }
    binner->unsorted_count = 0;
    count_bytes(binner);
}

// Whether a whole square of a grid is outside an edge of a clockwise triangle.
static inline bool excludes(const plumb_corner *from, const plumb_corner *to, int32_t side, int x,
                            int y)
{
    const int64_t step_x = from->y - to->y;
    const int64_t step_y = to->x - from->x;
    const plumb_point most_inside = {(x + (step_x > 0)) * side, (y + (step_y > 0)) * side};
    return step_x * (most_inside.x - from->x) + step_y * (most_inside.y - from->y) < 0;
}

// Each square is `tiles` tiles a side, and the top left one has the list `first`.
static inline void bin_in_squares(plumb_binner *binner, plumb_binned triangle,
                                  const plumb_survivor *survivor, int tiles, int first)
{
    const plumb_box box = {survivor->left / tiles, survivor->top / tiles, survivor->right / tiles,
                           survivor->bottom / tiles};
    const int32_t side = tiles * PLUMB_TILE_SIZE * PLUMB_SUBPIXELS;
    const plumb_corner *a = plumb_binned_corner(&triangle, 0);
    const plumb_corner *b = plumb_binned_corner(&triangle, 1);
    const plumb_corner *c = plumb_binned_corner(&triangle, 2);
    const bool in_line = box.left == box.right || box.top == box.bottom;
    for (int y = box.top; y <= box.bottom && binner->status == PLUMB_OK; y++) {
        for (int x = box.left; x <= box.right; x++) {
            if (in_line || !(excludes(a, b, side, x, y) || excludes(b, c, side, x, y) ||
                             excludes(c, a, side, x, y))) {
                plumb_bin_in_tile(binner, triangle, first + y * binner->pass->tiles_across + x);
            }
        }
    }
}

void plumb_bin_across_tiles(plumb_binner *binner, plumb_binned triangle,
                            const plumb_survivor *survivor)
{
    const plumb_pass *pass = binner->pass;
    const int tiles =
        (survivor->right - survivor->left + 1) * (survivor->bottom - survivor->top + 1);
    if (pass->has_blocks && tiles > 2 * PLUMB_BLOCK_TILES) {
        bin_in_squares(binner, triangle, survivor, PLUMB_BLOCK_TILES,
                       plumb_list_of_block(pass, 0, 0));
    } else {
        bin_in_squares(binner, triangle, survivor, 1, 0);
    }
}

void plumb_bins_link(plumb_bin **by_tile, plumb_shelf *newest)
{
    for (plumb_shelf *shelf = newest; shelf; shelf = shelf->older) {
        for (plumb_bin *bin = shelf->bins; bin < shelf->bins + shelf->count; bin++) {
            bin->next = by_tile[bin->tile];
            by_tile[bin->tile] = bin;
        }
    }
}
