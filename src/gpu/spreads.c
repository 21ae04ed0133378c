// From each cause's spread to a pixel's whole range.
#include "gpu/ranges.h"

#include <string.h>

static bool changes_surface(plumb_cause cause)
{
    const plumb_gpu_class kind = plumb_class_of_cause(cause);
    return kind == PLUMB_GPU_EDGE || kind == PLUMB_GPU_DEPTH_TIE;
}

static void add_causes(plumb_ranges *ranges, bool of_surface)
{
    plumb_spread *total = ranges->total;
    for (plumb_cause cause = 0; cause < PLUMB_CAUSE_COUNT; cause++) {
        const plumb_spread *spreads = ranges->by_cause[cause];
        if (spreads && cause != PLUMB_CAUSE_TOGETHER && changes_surface(cause) == of_surface) {
            for (size_t i = 0, count = ranges->pixel_count; i < count; i++) {
                total[i] = spread_sum(total[i], spreads[i]);
            }
        }
    }
}

static plumb_levels reach_around(const plumb_ranges *ranges, const plumb_levels *reaches,
                                 size_t pixel)
{
    const int x = (int)(pixel % (size_t)ranges->width), y = (int)(pixel / (size_t)ranges->width);
    plumb_levels reach = {0};
    for (int row = y - (y > 0); row <= y + 1 && row < ranges->height; row++) {
        for (int column = x - (x > 0); column <= x + 1 && column < ranges->width; column++) {
            reach = levels_max(reach, reaches[(size_t)row * (size_t)ranges->width + column]);
        }
    }
    return reach;
}

// No variant shows how the other causes act on a surface that a pixel jumps to. Its neighbours
// mostly show that surface; where none does, a share of the jump stands in.
static void allow_for_other_surfaces(plumb_ranges *ranges, const plumb_levels *shading_reaches)
{
    for (size_t i = 0; i < ranges->pixel_count; i++) {
        const plumb_levels jump = spread_reach(ranges->total[i]) - shading_reaches[i];
        if (levels_any(jump > PLUMB_JUMP)) {
            const plumb_levels margin =
                levels_max(reach_around(ranges, shading_reaches, i),
                           levels_all((int16_t)(LEVELS(1) + levels_greatest(jump) / 16)));
            ranges->total[i] = spread_sum(ranges->total[i], (plumb_spread){margin, margin});
        }
    }
}

static bool is_on_a_border(const plumb_ranges *ranges, const plumb_pixel_id *ids, size_t pixel)
{
    const size_t width = (size_t)ranges->width;
    const size_t neighbours[] = {pixel - 1, pixel + 1, pixel - width, pixel + width};
    for (size_t i = 0; i < PLUMB_COUNT(neighbours); i++) {
        if (neighbours[i] < ranges->pixel_count &&
            memcmp(&ids[neighbours[i]], &ids[pixel], sizeof *ids) != 0) {
            return true;
        }
    }
    return false;
}

// A sample that lies on an edge may hit a sliver whose inputs are extrapolated far, or fall through
// a crack onto any of the faces behind. No few variants bound that, and glass in front shows it.
void plumb_ranges_open_edges(plumb_ranges *ranges)
{
    static const plumb_cause causes[] = {PLUMB_CAUSE_SNAPPING, PLUMB_CAUSE_DEPTH};
    for (size_t c = 0; c < PLUMB_COUNT(causes); c++) {
        plumb_spread *spreads = ranges->by_cause[causes[c]];
        for (size_t i = 0; spreads && i < ranges->pixel_count; i++) {
            if (spread_exceeds(spreads[i], PLUMB_JUMP) &&
                (is_on_a_border(ranges, ranges->ids->top, i) ||
                 is_on_a_border(ranges, ranges->ids->opaque, i))) {
                spreads[i] = (plumb_spread){levels_all(WHITE), levels_all(WHITE)};
            }
        }
    }
}

// Several texels under one soft lookup may flip, each by a nudge in another direction.
void plumb_ranges_widen_shadows(plumb_ranges *ranges)
{
    plumb_spread *spreads = ranges->by_cause[PLUMB_CAUSE_SHADOWS];
    for (size_t i = 0; spreads && i < ranges->pixel_count; i++) {
        const plumb_levels reach = spread_reach(spreads[i]);
        spreads[i] = spread_sum(spreads[i], (plumb_spread){reach, reach});
    }
}

void plumb_ranges_add_up(plumb_ranges *ranges)
{
    plumb_levels *shading_reaches = ranges->variant;
    memset(ranges->total, 0, ranges->pixel_count * sizeof *ranges->total);
    add_causes(ranges, false);
    for (size_t i = 0; i < ranges->pixel_count; i++) {
        shading_reaches[i] = spread_reach(ranges->total[i]);
    }
    add_causes(ranges, true);
    const plumb_spread *together = ranges->by_cause[PLUMB_CAUSE_TOGETHER];
    for (size_t i = 0; together && i < ranges->pixel_count; i++) {
        ranges->total[i] = spread_max(ranges->total[i], together[i]);
    }
    allow_for_other_surfaces(ranges, shading_reaches);
}
