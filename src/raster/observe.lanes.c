// Shows a batch to the pass's observer.
#include "raster/observer.h"
#include "raster/queue.h"

PLUMB_INLINE uint8_t samples_of_lane(uint64_t bits, int lane)
{
    // The product gathers the lowest bit of each 16-bit field in the top four.
    return (uint8_t)((((bits >> lane) & EACH_OF_FOUR) * UINT64_C(0x1000200040008000)) >> 60);
}

static bool is_culled(const tile_triangle *triangle)
{
    return triangle->item->late_cull ==
           (triangle->front_facing ? PLUMB_CULL_FRONT : PLUMB_CULL_BACK);
}

static void identify(const tile *t, const tile_triangle *triangle, plumb_sighting *sighting)
{
    const plumb_binned *source = t->sources[triangle - t->triangles];
    sighting->part = triangle->item->part;
    sighting->instance = source->set->instance;
    sighting->primitive = source->set->first_primitive + source->primitive;
    sighting->topology = triangle->item->topology;
    sighting->culled = is_culled(triangle);
}

static void show_group(const tile *t, int group, const stretch *run, plumb_sighting *sighting,
                       plumb_see *see)
{
    const queued_group *queued = &t->queue.groups[group];
    const plumb_fragment *f = &t->fragments[group];
    const uint64_t covered = coverage_bits(t->fates[group].covered);
    const uint64_t failed_stencil = coverage_bits(t->fates[group].failed_stencil);
    const uint64_t failed_depth = coverage_bits(t->fates[group].failed_depth);
    const uint64_t lost = failed_stencil | failed_depth | mask_bitsw(f->discarded) * EACH_OF_FOUR;
    const uint64_t drawn = coverage_bits(queued->covered) & ~lost;
    const plumb_box seen = t->pass->observed_box;
    void *context = t->pass->observer->context;
    for (int quad = 0; quad < PLUMB_QUADS; quad++) {
        const int left = t->box.left + 2 * (queued->quads[quad] % TILE_QUADS_ACROSS);
        const int top = t->box.top + 2 * (queued->quads[quad] / TILE_QUADS_ACROSS);
        if (quad == 0 || run->triangles[quad] != run->triangles[quad - 1]) {
            identify(t, run->triangles[quad], sighting);
        }
        PLUMB_UNROLL
        for (int corner = 0; corner < 4; corner++) {
            const int lane = 4 * quad + corner, x = left + corner % 2, y = top + corner / 2;
            const uint8_t samples = samples_of_lane(covered, lane);
            if (!samples || x < seen.left || x > seen.right || y < seen.top || y > seen.bottom) {
                continue;
            }
            sighting->x = x;
            sighting->y = y;
            sighting->covered = samples;
            sighting->failed_stencil = samples_of_lane(failed_stencil, lane);
            sighting->failed_depth = samples_of_lane(failed_depth, lane);
            sighting->drawn = samples_of_lane(drawn, lane);
            sighting->lane = (const float *)f + lane;
            see(context, sighting);
        }
    }
}

static void show_batch(const tile *t, const plumb_batch *batch, plumb_see *see)
{
    const plumb_item *item = t->queue.item;
    if (!see || item->phase == PLUMB_PHASE_DEPTH_ONLY) {
        return;
    }
    plumb_sighting sighting = {.material = item->material,
                               .batch = batch,
                               .transparent = item->phase == PLUMB_PHASE_BLENDED,
                               .blend = item->blend,
                               .lane_stride = PLUMB_LANES};
    const stretch *run = t->queue.stretches;
    for (int group = 0; group < t->queue.count; group++) {
        run += group == run[1].first;
        show_group(t, group, run, &sighting, see);
    }
}

void PLUMB_KERNEL(plumb_tile_observe_inputs)(tile *t, const plumb_batch *batch)
{
    const stretch *run = t->queue.stretches;
    for (int group = 0; group < t->queue.count; group++) {
        run += group == run[1].first;
        coverage *covered = &t->queue.groups[group].covered;
        t->fates[group] = (group_fate){.covered = *covered};
        t->fragments[group].value_place = splat_intw(0);
        for (int quad = 0; quad < PLUMB_QUADS; quad++) {
            if (is_culled(run->triangles[quad])) {
                *covered = coverage_from_bits(coverage_bits(*covered) &
                                              ~(0xf * EACH_OF_FOUR << (4 * quad)));
            }
        }
    }
    show_batch(t, batch, t->pass->observer->see_inputs);
}

void PLUMB_KERNEL(plumb_tile_observe_results)(const tile *t, const plumb_batch *batch)
{
    show_batch(t, batch, t->pass->observer->see);
}
