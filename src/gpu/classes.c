// Gives every pixel its class.
#include "gpu/findings.h"
#include "raster/edges.h"
#include "scene/shot.h"

#include <stdio.h>
#include <stdlib.h>

const char *plumb_gpu_class_name(plumb_gpu_class kind)
{
    static const char *const names[PLUMB_GPU_CLASS_COUNT] = {
        "same", "precision", "filtering", "shadow", "edge", "depth_tie", "unexplained"};
    return (unsigned)kind < PLUMB_GPU_CLASS_COUNT ? names[kind] : "unknown";
}

static plumb_range range_of(const plumb_ranges *ranges, size_t pixel)
{
    return plumb_range_around(ranges->reference[pixel], ranges->total[pixel]);
}

bool plumb_gpu_is_within(const plumb_ranges *ranges, const plumb_image *picture)
{
    for (size_t i = 0; i < ranges->pixel_count; i++) {
        if (levels_any(plumb_range_excess(range_of(ranges, i), levels_of_pixel(picture, i)))) {
            return false;
        }
    }
    return true;
}

// The class that comes nearest to explaining a value by itself. Snapping also flips depth ties, so
// it is asked last.
static plumb_gpu_class explanation_of(const plumb_ranges *ranges, size_t pixel, plumb_levels value)
{
    static const plumb_gpu_class order[] = {PLUMB_GPU_PRECISION, PLUMB_GPU_FILTERING,
                                            PLUMB_GPU_SHADOW, PLUMB_GPU_DEPTH_TIE, PLUMB_GPU_EDGE};
    plumb_gpu_class nearest = PLUMB_GPU_PRECISION;
    int least_excess = WHITE;
    for (size_t i = 0; i < PLUMB_COUNT(order) && least_excess > 0; i++) {
        plumb_spread spread = {{0}, {0}};
        for (plumb_cause cause = 0; cause < PLUMB_CAUSE_COUNT; cause++) {
            if (ranges->by_cause[cause] && plumb_class_of_cause(cause) == order[i]) {
                spread = spread_sum(spread, ranges->by_cause[cause][pixel]);
            }
        }
        const int excess = levels_greatest(
            plumb_range_excess(plumb_range_around(ranges->reference[pixel], spread), value));
        if (excess < least_excess) {
            nearest = order[i];
            least_excess = excess;
        }
    }
    return nearest;
}

// Okabe and Ito's colours, which stay apart for colour-blind eyes, and red for the unexplained.
static void paint(uint8_t *pixel, plumb_gpu_class kind, plumb_levels reference, bool excused)
{
    static const uint8_t colors[PLUMB_GPU_CLASS_COUNT][3] = {
        [PLUMB_GPU_PRECISION] = {0, 114, 178},  [PLUMB_GPU_FILTERING] = {0, 158, 115},
        [PLUMB_GPU_SHADOW] = {204, 121, 167},   [PLUMB_GPU_EDGE] = {240, 228, 66},
        [PLUMB_GPU_DEPTH_TIE] = {86, 180, 233}, [PLUMB_GPU_UNEXPLAINED] = {255, 0, 0},
    };
    const int grey = (reference[0] + 2 * reference[1] + reference[2]) / LEVELS(16) + 48 * excused;
    for (int channel = 0; channel < 3; channel++) {
        pixel[channel] = kind == PLUMB_GPU_SAME ? (uint8_t)grey : colors[kind][channel];
    }
    pixel[3] = UINT8_MAX;
}

typedef struct tally {
    plumb_gpu_finding *finding;
    size_t *by_part; // from PLUMB_NO_PART on
    plumb_box box;
} tally;

static void count_unexplained(const plumb_ranges *ranges, size_t pixel, int excess, tally *sums)
{
    const int x = (int)(pixel % (size_t)ranges->width), y = (int)(pixel / (size_t)ranges->width);
    plumb_gpu_finding *finding = sums->finding;
    sums->by_part[ranges->ids->top[pixel].part - PLUMB_NO_PART]++;
    sums->box = (plumb_box){plumb_lesser(sums->box.left, x), plumb_lesser(sums->box.top, y),
                            plumb_greater(sums->box.right, x), y};
    finding->bounds = (plumb_region){sums->box.left, sums->box.top,
                                     sums->box.right - sums->box.left + 1, y - sums->box.top + 1};
    if (excess > finding->worst) {
        finding->worst = excess;
        finding->worst_x = x;
        finding->worst_y = y;
    }
}

static void list_places(const plumb_shot *shot, size_t *by_part, size_t count,
                        plumb_gpu_finding *finding)
{
    while (finding->place_count < PLUMB_GPU_MAX_PLACES) {
        size_t most = 0;
        for (size_t i = 1; i < count; i++) {
            most = by_part[i] > by_part[most] ? i : most;
        }
        if (by_part[most] == 0) {
            return;
        }
        const plumb_part part = plumb_shot_part(shot, (int32_t)most + PLUMB_NO_PART);
        plumb_gpu_place *place = &finding->places[finding->place_count++];
        snprintf(place->object, sizeof place->object, "%s", part.object);
        snprintf(place->material, sizeof place->material, "%s", part.material);
        place->is_background = most == 0;
        place->pixels = by_part[most];
        by_part[most] = 0;
    }
}

plumb_status plumb_gpu_classify(const plumb_ranges *ranges, const plumb_image *reference,
                                const plumb_image *picture, plumb_gpu_finding *finding,
                                plumb_image *map, plumb_error *err)
{
    const size_t part_count = plumb_shot_part_count(ranges->shot) + 1;
    tally sums = {finding, calloc(part_count, sizeof(size_t)), {INT32_MAX, INT32_MAX, 0, 0}};
    if (!sums.by_part) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const bool covered = ranges->shot->frame.overlay_count > 0;
    for (size_t i = 0; i < ranges->pixel_count; i++) {
        const plumb_range range = range_of(ranges, i);
        const plumb_levels value = levels_of_pixel(picture, i), own = levels_of_pixel(reference, i);
        const int excess = levels_greatest(plumb_range_excess(range, value)) / LEVELS(1);
        const bool excused = levels_any(range.high - range.low > LEVELS(PLUMB_GPU_WIDE_LEVELS));
        plumb_gpu_class kind = PLUMB_GPU_SAME;
        if (excess > 0) {
            kind = PLUMB_GPU_UNEXPLAINED;
            count_unexplained(ranges, i, excess, &sums);
        } else if (levels_any(value - own)) {
            // The ranges may lie about another anisotropic filter than the reference's.
            const plumb_levels moved = ranges->reference[i] - own;
            kind = levels_any(levels_max(moved, -moved) > LEVELS(1))
                       ? PLUMB_GPU_FILTERING
                       : explanation_of(ranges, i, value);
            finding->explained++;
        }
        finding->classes[kind]++;
        finding->excused += excused;
        finding->drawn += covered || excused || ranges->ids->top[i].part != PLUMB_NO_PART;
        paint((uint8_t *)map->pixels + 4 * i, kind, own, excused);
    }
    list_places(ranges->shot, sums.by_part, part_count, finding);
    free(sums.by_part);
    return PLUMB_OK;
}
