// The vertex stage for triangles that were binned without their varyings, once they show in a tile.
#include "raster/tile.h"
#include "raster/vertices.h"

enum {
    MOST_AT_ONCE = PLUMB_BATCH_LANES / 3
};

// The triangles, given by their places in the tile, share a set of corners.
static plumb_status shade_corners(tile *t, const uint16_t *places, int count)
{
    const plumb_corner_set *set = t->sources[places[0]]->set;
    const plumb_item *item = set->item;
    const size_t corner_size = item->layout->corner_size;
    char *corners =
        plumb_arena_alloc_lanes(&t->worker->late_corners, 3 * (size_t)count, corner_size);
    if (!corners) {
        return PLUMB_FAIL_MEMORY(t->err);
    }
    uint32_t ids[3 * MOST_AT_ONCE + PLUMB_LANES];
    for (int i = 0; i < count; i++) {
        const plumb_binned *binned = t->sources[places[i]];
        const uint32_t *indices =
            &item->draw->mesh->indices[3 * (size_t)(set->first_primitive + binned->primitive)];
        ids[3 * i] = indices[0];
        ids[3 * i + 1] = indices[2 - binned->front_facing];
        ids[3 * i + 2] = indices[1 + binned->front_facing];
        PLUMB_UNROLL
        for (int k = 0; k < 3; k++) {
            t->triangles[places[i]].corners[k] = plumb_corner_at(corners, corner_size, 3 * i + k);
        }
    }
    storew(&ids[3 * count], (floatw){0});
    plumb_placement placement;
    plumb_vertex_run run = {.item = item, .ids = ids, .count = 3 * count, .slots_only = true};
    plumb_vertex_run_place(&run, &t->pass->view, set->instance, &placement);
    plumb_vertex_run_place_normals(&run, &t->pass->view, set->instance, &placement);
    return PLUMB_KERNEL(plumb_vertex_stage)
        .shade(t->pass, &t->vertex_worker, &run, corners, t->err);
}

plumb_status PLUMB_KERNEL(plumb_tile_shade_corners)(tile *t, const uint16_t *places, int count)
{
    for (int first = 0, end = 0; first < count; first = end) {
        const plumb_corner_set *set = t->sources[places[first]]->set;
        const int most = plumb_lesser(count, first + MOST_AT_ONCE);
        while (end < most && t->sources[places[end]]->set == set) {
            end++;
        }
        if (plumb_set_lacks_varyings(set)) {
            PLUMB_TRY(shade_corners(t, places + first, end - first));
        }
    }
    return PLUMB_OK;
}
