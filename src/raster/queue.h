// Packs quads into full groups, and groups into batches.
#ifndef PLUMB_RASTER_QUEUE_H
#define PLUMB_RASTER_QUEUE_H

#include "raster/tile.h"

PLUMB_INLINE uint64_t coverage_bits(coverage covered)
{
    uint64_t bits = 0;
    memcpy(&bits, &covered, sizeof bits);
    return bits;
}

PLUMB_INLINE coverage coverage_from_bits(uint64_t bits)
{
    coverage covered;
    memcpy(&covered, &bits, sizeof bits);
    return covered;
}

// One quad's coverage, moved to the lowest four lanes.
PLUMB_INLINE coverage coverage_of_quad(coverage covered, int quad)
{
    return coverage_from_bits((coverage_bits(covered) >> (4 * quad)) & 0x000f000f000f000fU);
}

// The lanes that have any sample.
PLUMB_INLINE uint32_t covered_lanes(coverage covered)
{
    return (uint32_t)covered.lanes[0] | covered.lanes[1] | covered.lanes[2] | covered.lanes[3];
}

PLUMB_INLINE bool covers_every_quad(coverage covered)
{
    const uint32_t first_lanes = 0x1111U & PLUMB_ALL_LANES;
    uint32_t lanes = covered_lanes(covered);
    lanes |= lanes >> 2;
    return ((lanes | lanes >> 1) & first_lanes) == first_lanes;
}

// Must come before an item's quads.
PLUMB_INLINE plumb_status queue_use(tile *t, const plumb_item *item)
{
    if (t->queue.count > 0 && t->queue.item->batch_key != item->batch_key) {
        PLUMB_TRY(PLUMB_KERNEL(plumb_tile_flush)(t));
    }
    t->queue.item = item;
    return PLUMB_OK;
}

// Fills the open group's other places with uncovered copies of its first quad.
PLUMB_INLINE void queue_close_group(shade_queue *queue)
{
    queued_group *group = &queue->groups[queue->open_group];
    for (int i = queue->open_quads; i > 0 && i < PLUMB_QUADS; i++) {
        group->triangles[i] = group->triangles[0];
        group->quads[i] = group->quads[0];
    }
    queue->open_quads = 0;
}

// Adds the tile's group that starts at `quad`. It may overtake later single quads unless the open
// group is closed first.
PLUMB_INLINE plumb_status queue_add_group(tile *t, const tile_triangle *triangle, int quad,
                                          coverage covered)
{
    if (t->queue.count == PLUMB_BATCH_GROUPS) {
        PLUMB_TRY(PLUMB_KERNEL(plumb_tile_flush)(t));
    }
    queued_group *group = &t->queue.groups[t->queue.count++];
    PLUMB_UNROLL
    for (int i = 0; i < PLUMB_QUADS; i++) {
        group->triangles[i] = triangle;
        group->quads[i] = (uint16_t)(quad + i);
    }
    group->covered = covered;
    group->whole = true;
    return PLUMB_OK;
}

// `covered` is in the lowest four lanes.
PLUMB_INLINE plumb_status queue_add_quad(tile *t, const tile_triangle *triangle, int quad,
                                         coverage covered)
{
    shade_queue *queue = &t->queue;
    if (queue->open_quads == 0) {
        if (queue->count == PLUMB_BATCH_GROUPS) {
            PLUMB_TRY(PLUMB_KERNEL(plumb_tile_flush)(t));
        }
        queue->open_group = queue->count++;
        queue->groups[queue->open_group].covered = (coverage){0};
        queue->groups[queue->open_group].whole = false;
    }
    queued_group *group = &queue->groups[queue->open_group];
    const int place = queue->open_quads;
    group->triangles[place] = triangle;
    group->quads[place] = (uint16_t)quad;
    group->covered =
        coverage_from_bits(coverage_bits(group->covered) | coverage_bits(covered) << (4 * place));
    queue->open_quads = (place + 1) % PLUMB_QUADS;
    return PLUMB_OK;
}

#endif
