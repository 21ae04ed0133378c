// Packs quads into full groups, and groups into batches.
#ifndef PLUMB_RASTER_QUEUE_H
#define PLUMB_RASTER_QUEUE_H

#include "raster/tile.h"

// Four 16-bit fields are handled as one word, the first in its lowest bits.
#define EACH_OF_FOUR UINT64_C(0x0001000100010001)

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
    return coverage_from_bits((coverage_bits(covered) >> (4 * quad)) & 0xf * EACH_OF_FOUR);
}

// The lanes that have any sample.
PLUMB_INLINE uint32_t covered_lanes(coverage covered)
{
    uint64_t bits = coverage_bits(covered);
    bits |= bits >> 32;
    return (uint32_t)(bits | bits >> 16) & PLUMB_ALL_LANES;
}

PLUMB_INLINE bool covers_every_quad(coverage covered)
{
    const uint32_t first_lanes = 0x1111U & PLUMB_ALL_LANES;
    if (__builtin_expect(covered.lanes[0] == PLUMB_ALL_LANES, 1)) {
        return true;
    }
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
    for (int i = queue->open_quads; i > 0 && i < PLUMB_QUADS; i++) {
        uint16_t *quads = queue->groups[queue->open->first].quads;
        queue->open->triangles[i] = queue->open->triangles[0];
        quads[i] = quads[0];
    }
    queue->open_quads = 0;
}

PLUMB_INLINE stretch *queue_begin_stretch(shade_queue *queue, bool whole)
{
    stretch *begun = &queue->stretches[queue->stretch_count++];
    begun->first = queue->count;
    begun->whole = whole;
    return begun;
}

PLUMB_INLINE plumb_status queue_make_room(tile *t)
{
    return t->queue.count == PLUMB_BATCH_GROUPS ? PLUMB_KERNEL(plumb_tile_flush)(t) : PLUMB_OK;
}

// A group of the tile, and what a triangle covers of it.
PLUMB_INLINE void set_whole_group(queued_group *to, unsigned group, const coverage *covered)
{
    const uint64_t quads = group * (PLUMB_QUADS * EACH_OF_FOUR) + 0x0003000200010000U;
    memcpy(to->quads, &quads, sizeof quads);
    memcpy(&to->covered, covered, sizeof *covered);
}

// Readies the queue to take whole groups of a triangle. Later single quads may overtake them,
// unless the open group is closed.
PLUMB_INLINE plumb_status queue_stretch(tile *t, const tile_triangle *triangle)
{
    PLUMB_TRY(queue_make_room(t));
    if (t->queue.stretching != triangle) {
        stretch *begun = queue_begin_stretch(&t->queue, true);
        PLUMB_UNROLL
        for (int i = 0; i < PLUMB_QUADS; i++) {
            begun->triangles[i] = triangle;
        }
        t->queue.stretching = triangle;
    }
    return PLUMB_OK;
}

// The tile's groups from `first` on, each covered alike.
PLUMB_INLINE plumb_status queue_add_groups(tile *t, const tile_triangle *triangle, int first,
                                           int count, const coverage *covered)
{
    shade_queue *queue = &t->queue;
    for (const int end = first + count; first < end;) {
        PLUMB_TRY(queue_stretch(t, triangle));
        const int fitting = plumb_lesser(PLUMB_BATCH_GROUPS - queue->count, end - first);
        queued_group *next = &queue->groups[queue->count];
        for (int i = 0; i < fitting; i++) {
            set_whole_group(&next[i], first + i, covered);
        }
        queue->count += fitting;
        first += fitting;
    }
    return PLUMB_OK;
}

// `covered` is in the lowest four lanes.
PLUMB_INLINE plumb_status queue_add_quad(tile *t, const tile_triangle *triangle, unsigned quad,
                                         coverage covered)
{
    shade_queue *queue = &t->queue;
    if (queue->open_quads == 0) {
        PLUMB_TRY(queue_make_room(t));
        queue->open = queue_begin_stretch(queue, false);
        queue->stretching = NULL;
        queue->groups[queue->count++].covered = (coverage){0};
    }
    queued_group *group = &queue->groups[queue->open->first];
    const unsigned place = (unsigned)queue->open_quads;
    queue->open->triangles[place] = triangle;
    group->quads[place] = (uint16_t)quad;
    group->covered =
        coverage_from_bits(coverage_bits(group->covered) | coverage_bits(covered) << (4 * place));
    queue->open_quads = (int)((place + 1) % PLUMB_QUADS);
    return PLUMB_OK;
}

#endif
