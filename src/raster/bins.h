// Sorts triangles into the tiles that they may touch.
#ifndef PLUMB_RASTER_BINS_H
#define PLUMB_RASTER_BINS_H

#include "raster/sift.h"

#include <stdatomic.h>

// The most primitives that share a set of corners. Three times as many must fit in 16 bits.
#define PLUMB_CHUNK_PRIMITIVES 8192

// Corners that belong to one instance of one item.
typedef struct plumb_corner_set {
    const plumb_item *item;
    uint32_t instance;
    uint32_t first_primitive; // in the mesh
    size_t corner_size;
    _Alignas(16) char corners[];
} plumb_corner_set;

static inline bool plumb_set_lacks_varyings(const plumb_corner_set *set)
{
    return set->corner_size == PLUMB_PROJECTED_SIZE && set->item->layout->count > 0;
}

typedef struct plumb_binned {
    const plumb_corner_set *set;
    uint16_t corners[3];     // clockwise; the first gives the flat varyings
    unsigned primitive : 15; // from the set's first
    unsigned front_facing : 1;
} plumb_binned;

// A run of one job's triangles in one tile and phase.
typedef struct plumb_bin {
    struct plumb_bin *next; // among the tile's, once linked
    plumb_binned *triangles;
    uint32_t tile; // or block; an index in pass->bins
    uint16_t count;
    uint16_t phase; // a plumb_phase
} plumb_bin;

// Bins of different tiles, filled together.
typedef struct plumb_shelf {
    struct plumb_shelf *older;
    size_t count;
    plumb_bin bins[];
} plumb_shelf;

enum {
    PLUMB_UNSORTED_CAPACITY = 16384
};

// One thread's. It does one job at a time, and gives each job's bins on shelves of their own.
typedef struct plumb_binner {
    const plumb_pass *pass;
    plumb_sift *sift;
    plumb_arena *arena;        // for sets and bins
    atomic_size_t *pass_bytes; // what all threads have taken for those
    size_t uncounted_bytes;
    plumb_status status; // once it is not PLUMB_OK, nothing more is binned
    plumb_shelf *newest;
    plumb_phase phase; // of the unsorted triangles

    uint32_t *by_tile; // zeroed, between uses
    uint32_t unsorted_count;
    uint32_t touched[PLUMB_UNSORTED_CAPACITY];
    uint32_t tiles[PLUMB_UNSORTED_CAPACITY];
    plumb_binned unsorted[PLUMB_UNSORTED_CAPACITY];
} plumb_binner;

// Makes room for `count` corners, which last for the pass. NULL once `status` is set.
plumb_corner_set *plumb_binner_add_set(plumb_binner *binner, const plumb_item *item,
                                       uint32_t instance, uint32_t first_primitive, uint32_t count,
                                       size_t corner_size);

// `corners` are the survivor's, in the set and in the mesh's order.
static inline plumb_binned plumb_binned_of(const plumb_corner_set *set,
                                           const plumb_survivor *survivor,
                                           const uint32_t corners[3])
{
    const uint32_t swap = (corners[1] ^ corners[2]) & -(uint32_t)survivor->counterclockwise;
    return (plumb_binned){
        .set = set,
        .corners = {(uint16_t)corners[0], (uint16_t)(corners[1] ^ swap),
                    (uint16_t)(corners[2] ^ swap)},
        .primitive = survivor->index & 0x7fff,
        .front_facing = !survivor->counterclockwise,
    };
}

static inline const plumb_corner *plumb_binned_corner(const plumb_binned *triangle, int which)
{
    return plumb_corner_at(triangle->set->corners, triangle->set->corner_size,
                           triangle->corners[which]);
}

// Moves the unsorted triangles to a new shelf.
void plumb_binner_shelve(plumb_binner *binner);

static inline void plumb_bin_in_tile(plumb_binner *binner, plumb_binned triangle, int tile)
{
    if (binner->unsorted_count == PLUMB_UNSORTED_CAPACITY) {
        plumb_binner_shelve(binner);
    }
    const uint32_t place = binner->unsorted_count++;
    binner->tiles[place] = (uint32_t)tile;
    binner->unsorted[place] = triangle;
}

void plumb_bin_across_tiles(plumb_binner *binner, plumb_binned triangle,
                            const plumb_survivor *survivor);

// The survivor must need no clipping.
static inline void plumb_bin_triangle(plumb_binner *binner, plumb_binned triangle,
                                      const plumb_survivor *survivor)
{
    if ((survivor->left == survivor->right) & (survivor->top == survivor->bottom)) {
        plumb_bin_in_tile(binner, triangle,
                          survivor->top * binner->pass->tiles_across + survivor->left);
    } else {
        plumb_bin_across_tiles(binner, triangle, survivor);
    }
}

// Puts a job's bins, given by its newest shelf, at the front of their tiles' lists. Call it for the
// last job first.
void plumb_bins_link(plumb_bin **by_tile, plumb_shelf *newest);

#endif
