// What a conforming GPU may draw at each pixel of one shot.
#ifndef PLUMB_GPU_RANGES_H
#define PLUMB_GPU_RANGES_H

#include "gpu/levels.h"
#include "gpu/variants.h"
#include "plumbline/arena.h"
#include "plumbline/inspect.h"

// A spread beyond this is a jump to another surface or branch, not a small error.
#define PLUMB_JUMP LEVELS(4)

// Each array has an entry for every pixel.
typedef struct plumb_ranges {
    plumb_context *context;
    const plumb_shot *shot;
    int width, height;
    size_t pixel_count;
    plumb_arena arena;
    plumb_ids *ids;
    atomic_uint met;
    plumb_anisotropic_filter anisotropic_filter;

    plumb_levels *reference;
    plumb_levels *variant;                     // scratch space
    plumb_spread *by_cause[PLUMB_CAUSE_COUNT]; // NULL for one that moves no pixel
    plumb_spread *total;
    // The signed effects of the variants that a driver may follow throughout a picture.
    PLUMB_LIST(plumb_levels *) drifts;
} plumb_ranges;

// Draws the usual variants of a shot that was loaded with `originals`. A driver has one anisotropic
// filter, so they all take the one that is nearest to `picture`. Free the ranges whatever the
// status.
plumb_status plumb_ranges_find(plumb_ranges *ranges, plumb_context *context, const plumb_shot *shot,
                               const plumb_image *picture, plumb_error *err);

// Draws the rare ones too.
plumb_status plumb_ranges_complete(plumb_ranges *ranges, plumb_error *err);

void plumb_ranges_free(plumb_ranges *ranges);

// spreads.c: fills `total` from `by_cause`.
void plumb_ranges_add_up(plumb_ranges *ranges);

// spreads.c: lets a pixel on a border between triangles, which some variant crosses, be anything.
void plumb_ranges_open_edges(plumb_ranges *ranges);
void plumb_ranges_widen_shadows(plumb_ranges *ranges);

// bleeding.c: fills the spread of PLUMB_CAUSE_BLEEDING.
plumb_status plumb_ranges_find_bleeding(plumb_ranges *ranges, plumb_error *err);

// chaos.c: gives each pixel of a hash the spread that any pixel near it has shown.
plumb_status plumb_ranges_pool_chaos(plumb_ranges *ranges, plumb_error *err);

// Whole levels, both included.
typedef struct plumb_range {
    plumb_levels low, high;
} plumb_range;

// Vulkan lets a store round to either neighbour. The quarter level is for the arithmetic of the
// lighting model, which no variant perturbs.
static inline plumb_range plumb_range_around(plumb_levels reference, plumb_spread spread)
{
    return (plumb_range){levels_floor(levels_clamp(reference - spread.down - LEVELS(0.25))),
                         levels_floor(levels_clamp(reference + spread.up + LEVELS(1.24)))};
}

// By how much each channel lies outside.
static inline plumb_levels plumb_range_excess(plumb_range range, plumb_levels value)
{
    return levels_max(levels_max(range.low - value, value - range.high), levels_all(0));
}

#endif
