// Shows a batch to the pass's observer.
#include "raster/observer.h"
#include "raster/queue.h"

PLUMB_INLINE uint8_t samples_of_lane(coverage covered, int lane)
{
    // The product gathers the lowest bit of each 16-bit field in the top four.
    const uint64_t bits = (coverage_bits(covered) >> lane) & EACH_OF_FOUR;
    return (uint8_t)((bits * UINT64_C(0x1000200040008000)) >> 60);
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

static void show_quad(const tile *t, int group, int quad, plumb_sighting *sighting, plumb_see *see)
{
    const group_fate *fate = &t->fates[group];
    const plumb_box seen = t->pass->observed_box;
    const int place = t->queue.groups[group].quads[quad];
    const plumb_fragment *f = &t->fragments[group];
    for (int corner = 0; corner < 4; corner++) {
        const int lane = 4 * quad + corner;
        sighting->x = t->box.left + 2 * (place % TILE_QUADS_ACROSS) + corner % 2;
        sighting->y = t->box.top + 2 * (place / TILE_QUADS_ACROSS) + corner / 2;
        sighting->covered = samples_of_lane(fate->covered, lane);
        if (!sighting->covered || sighting->x < seen.left || sighting->x > seen.right ||
            sighting->y < seen.top || sighting->y > seen.bottom) {
            continue;
        }
        sighting->failed_stencil = samples_of_lane(fate->failed_stencil, lane);
        sighting->failed_depth = samples_of_lane(fate->failed_depth, lane);
        const uint8_t kept =
            f->discarded[lane] ? 0 : samples_of_lane(t->queue.groups[group].covered, lane);
        sighting->drawn = kept & (uint8_t) ~(sighting->failed_stencil | sighting->failed_depth);
        sighting->lane = (const float *)f + lane;
        see(t->pass->observer->context, sighting);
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
        for (int quad = 0; quad < PLUMB_QUADS; quad++) {
            identify(t, run->triangles[quad], &sighting);
            show_quad(t, group, quad, &sighting, see);
        }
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
