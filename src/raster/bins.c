#include "raster/bins.h"

// Most tiles get few triangles from a job, so bins start small and double.
enum {
    FIRST_CAPACITY = 4,
    LARGEST_CAPACITY = 256,
};

static plumb_bin *open_bin(plumb_binner *binner, int tile)
{
    const plumb_bin *previous = binner->worker->open_bins[tile];
    const int capacity = previous && previous->job == binner->job
                             ? plumb_lesser(2 * previous->capacity, LARGEST_CAPACITY)
                             : FIRST_CAPACITY;
    plumb_bin *bin = plumb_arena_alloc_lanes(&binner->worker->arena, 1,
                                             sizeof *bin + capacity * sizeof(plumb_binned));
    if (!bin) {
        binner->out_of_memory = true;
        return NULL;
    }
    *bin = (plumb_bin){binner->newest, binner->job, tile, 0, (uint16_t)capacity};
    binner->newest = bin;
    binner->worker->open_bins[tile] = bin;
    return bin;
}

static inline void append(plumb_binner *binner, int tile, plumb_binned triangle)
{
    plumb_bin *bin = binner->worker->open_bins[tile];
    if (!bin || bin->job != binner->job || bin->count == bin->capacity) {
        bin = open_bin(binner, tile);
    }
    if (bin) {
        bin->triangles[bin->count++] = triangle;
    }
}

static void append_to_touched(plumb_binner *binner, plumb_binned triangle, plumb_box tiles,
                              const plumb_edge edges[3])
{
    for (int y = tiles.top; y <= tiles.bottom; y++) {
        for (int x = tiles.left; x <= tiles.right; x++) {
            const plumb_box pixels = {x * PLUMB_TILE_SIZE, y * PLUMB_TILE_SIZE,
                                      (x + 1) * PLUMB_TILE_SIZE - 1, (y + 1) * PLUMB_TILE_SIZE - 1};
            if (!plumb_edge_excludes(edges[0], pixels) && !plumb_edge_excludes(edges[1], pixels) &&
                !plumb_edge_excludes(edges[2], pixels)) {
                append(binner, y * binner->pass->tiles_across + x, triangle);
            }
        }
    }
}

void plumb_bin_triangle(plumb_binner *binner, plumb_binned triangle, const plumb_corner *a,
                        const plumb_corner *b, const plumb_corner *c)
{
    const plumb_pass *pass = binner->pass;
    const plumb_box box = plumb_triangle_box(a, b, c, pass->view.samples, pass->box);
    if (plumb_box_is_empty(box)) {
        return;
    }
    const plumb_box tiles = {box.left / PLUMB_TILE_SIZE, box.top / PLUMB_TILE_SIZE,
                             box.right / PLUMB_TILE_SIZE, box.bottom / PLUMB_TILE_SIZE};
    if (tiles.left == tiles.right && tiles.top == tiles.bottom) {
        append(binner, tiles.top * pass->tiles_across + tiles.left, triangle);
        return;
    }
    const plumb_edge edges[3] = {plumb_edge_between(a, b), plumb_edge_between(b, c),
                                 plumb_edge_between(c, a)};
    append_to_touched(binner, triangle, tiles, edges);
}

void plumb_bins_link(plumb_bin **by_tile, plumb_bin *newest)
{
    while (newest) {
        plumb_bin *bin = newest;
        newest = bin->next;
        bin->next = by_tile[bin->tile];
        by_tile[bin->tile] = bin;
    }
}
