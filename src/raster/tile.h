// One thread's tile in the making, shared by the kernels that draw it.
//
// A tile is stored as groups: PLUMB_QUADS quads side by side, in rows from the top.
#ifndef PLUMB_RASTER_TILE_H
#define PLUMB_RASTER_TILE_H

#include "plumbline/stages.h"
#include "raster/bins.h"
#include "raster/tiles.h"

enum {
    TILE_QUADS_ACROSS = PLUMB_TILE_SIZE / 2,
    TILE_QUADS = TILE_QUADS_ACROSS * TILE_QUADS_ACROSS,
    GROUP_WIDTH = 2 * PLUMB_QUADS,
    TILE_GROUPS_ACROSS = PLUMB_TILE_SIZE / GROUP_WIDTH,
    TILE_GROUPS = TILE_QUADS / PLUMB_QUADS,
    PATCH_SIZE = 8, // pixels a side
    PATCHES_ACROSS = PLUMB_TILE_SIZE / PATCH_SIZE,
    // When this many triangles wait, they are shaded, which bounds a tile's memory.
    TILE_TRIANGLES = 8192,
    TILE_ARRIVALS = TILE_TRIANGLES / 2,
    NO_TRIANGLE = -1,
};

// value = at_anchor + per_x * x + per_y * y, in pixels from the triangle's anchor.
typedef struct tile_plane {
    float at_anchor, per_x, per_y;
    float spare; // so that a plane loads as a quad
} tile_plane;

// A triangle that covers something in this tile.
typedef struct tile_triangle {
    tile_plane depth, inverse_w;
    tile_plane second, third; // those corners' weights, divided by w
    const plumb_corner *corners[3];
    const plumb_item *item;
    // These load as a quad too.
    float anchor_x, anchor_y; // in the tile
    int32_t front_facing;     // a lane of a mask
    int32_t rank; // under by_rank: below NO_TRIANGLE, and the lower the later in drawing order
} tile_triangle;

// Which lanes of a group are covered, for each sample.
typedef struct coverage {
    uint16_t lanes[PLUMB_MAX_SAMPLES];
} coverage;

// The quads that fill one group of a batch.
typedef struct queued_group {
    uint16_t quads[4]; // the first PLUMB_QUADS of them
    coverage covered;
} queued_group;

// Adjacent groups of a batch that have the same triangles. It ends where the next begins.
typedef struct stretch {
    const tile_triangle *triangles[PLUMB_QUADS]; // of each quad
    int first;
    bool whole; // each is one of the tile's groups, all of one triangle
} stretch;

// Quads of one batch key that wait to be shaded.
typedef struct shade_queue {
    const plumb_item *item;
    int count, stretch_count;
    const tile_triangle *stretching; // that of the last stretch, if it is whole
    stretch *open;                   // the group that single quads are filling, if open_quads > 0
    int open_quads;
    queued_group groups[PLUMB_BATCH_GROUPS];
    stretch stretches[PLUMB_BATCH_GROUPS + 1];
    const plumb_item *last_shaded; // whose leftovers are in the fragments and the scratch space
    int groups_reset;              // fragments whose surface is ready for that material
    bool shows_albedo;             // that item's `result` would be a copy, and so is not made
    plumb_batch usual;             // what each batch of that item starts from
} shade_queue;

// What became of the samples of one group of a batch.
typedef struct group_fate {
    coverage covered, failed_stencil, failed_depth;
} group_fate;

// Adjacent groups, or one quad, in which a triangle won some samples.
typedef struct visible_part {
    uint16_t triangle, quad;
    coverage covered; // for one quad, in the lowest four lanes
    uint16_t next;    // in its bucket
    uint16_t groups;  // 0 for one quad
} visible_part;

// The visible parts that share a batch key.
typedef struct visible_bucket {
    uint16_t first, last;
    uint32_t batch_key;
} visible_bucket;

typedef struct tile {
    plumb_worker vertex_worker; // with scratch space of its own, as the fragments' must last
    const plumb_pass *pass;
    const plumb_srgb_table *srgb;
    plumb_worker *worker;
    plumb_error *err;
    int samples;
    plumb_box box; // in the frame
    bool stencil_cleared;
    bool is_blank; // nothing but the plain background is drawn in it
    bool by_rank;  // cutouts come out of order, and leave their ranks in `winner` to settle ties
    int triangle_count;
    const plumb_light **batch_lights;
    const struct plumb_decal **batch_decals;
    uint16_t *bucket_by_key;                         // counted from 1
    float farthest[PATCHES_ACROSS * PATCHES_ACROSS]; // no depth in a patch is less, until blending
    shade_queue queue;
    floatq quad_x[TILE_QUADS_ACROSS], quad_y[TILE_QUADS_ACROSS]; // each lane's pixel in the tile

    vec3w color[PLUMB_MAX_SAMPLES][TILE_GROUPS];
    floatw depth[PLUMB_MAX_SAMPLES][TILE_GROUPS];
    intw winner[PLUMB_MAX_SAMPLES][TILE_GROUPS]; // of the visibility phase; an index in `triangles`
    intw stencil[PLUMB_MAX_SAMPLES][TILE_GROUPS];
    plumb_fragment fragments[PLUMB_BATCH_GROUPS];
    plumb_surface without_decals;         // of the first fragment, while a batch has decals
    group_fate fates[PLUMB_BATCH_GROUPS]; // kept only for an observer
    tile_triangle triangles[TILE_TRIANGLES];
    const plumb_binned *sources[TILE_TRIANGLES];
    visible_part parts[TILE_QUADS * 4 * PLUMB_MAX_SAMPLES];
    visible_bucket buckets[TILE_TRIANGLES];
    const plumb_binned *arrivals[TILE_ARRIVALS]; // triangles on their way from the bins
} tile;

// A lane's pixel, from the top left of its group.
PLUMB_INLINE intw lane_xw(void)
{
    return (lane_indexw() & 1) | ((lane_indexw() >> 1) & ~1);
}

PLUMB_INLINE intw lane_yw(void)
{
    return (lane_indexw() >> 1) & 1;
}

// Where a sample is, in pixels from the centre of its pixel.
PLUMB_INLINE plumb_vec2 sample_offset(int samples, int index)
{
    const plumb_point at = plumb_sample_position(samples, index);
    return (plumb_vec2){(float)at.x / PLUMB_SUBPIXELS - 0.5f, (float)at.y / PLUMB_SUBPIXELS - 0.5f};
}

// Rows first, so that a loop along a row can keep that part.
#define plane_atw(at_anchor, per_x, per_y, x, y) (((at_anchor) + (per_y) * (y)) + (per_x) * (x))

PLUMB_INLINE maskw passes_depth_test(plumb_depth_test test, floatw depth, floatw stored)
{
    if (test == PLUMB_DEPTH_TEST_DISABLED) {
        return splat_intw(-1);
    }
    return test == PLUMB_DEPTH_TEST_DEFAULT ? depth >= stored : depth < stored;
}

// varyings.lanes.c: gives the listed triangles their varyings, if they lack them.
plumb_status PLUMB_KERNEL(plumb_tile_shade_corners)(tile *t, const uint16_t *places, int count);

// visibility.lanes.c: shades the winners, and forgets them.
plumb_status PLUMB_KERNEL(plumb_tile_shade_visible)(tile *t);

// shading.lanes.c: shades what is queued, and merges it into the tile.
plumb_status PLUMB_KERNEL(plumb_tile_flush)(tile *t);

// interpolation.lanes.c: the inputs of the queue's fragments.
void PLUMB_KERNEL(plumb_tile_interpolate)(tile *t);

// merge.lanes.c: late tests and blending of the queue's shaded groups.
void PLUMB_KERNEL(plumb_tile_merge)(tile *t);

// observe.lanes.c: for a pass with an observer, before fragment() and after merging.
void PLUMB_KERNEL(plumb_tile_observe_inputs)(tile *t, const plumb_batch *batch);
void PLUMB_KERNEL(plumb_tile_observe_results)(const tile *t, const plumb_batch *batch);

// backdrop.lanes.c: fills the samples that no opaque surface has covered.
void PLUMB_KERNEL(plumb_tile_draw_backdrop)(tile *t);

// target.lanes.c: the tile's colours at the start, and their way into the pass's images.
void PLUMB_KERNEL(plumb_tile_load)(tile *t);
void PLUMB_KERNEL(plumb_tile_store)(tile *t);

#endif
