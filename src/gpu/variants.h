// The legal variants of a frame, whose envelope is its range.
#ifndef PLUMB_GPU_VARIANTS_H
#define PLUMB_GPU_VARIANTS_H

#include "plumbline/gpu.h"
#include "plumbline/latitude.h"
#include "raster/frame.h"

// Variants of one cause exclude each other, while the effects of different causes add up.
typedef enum plumb_cause {
    PLUMB_CAUSE_STORAGE,
    PLUMB_CAUSE_BLEEDING,
    PLUMB_CAUSE_ARITHMETIC,
    PLUMB_CAUSE_CHAOS,
    PLUMB_CAUSE_DERIVATIVES,
    PLUMB_CAUSE_TEXEL_VALUES,
    PLUMB_CAUSE_ATLAS_TIES,
    PLUMB_CAUSE_TEXEL_POSITIONS,
    PLUMB_CAUSE_FOOTPRINTS,
    PLUMB_CAUSE_RADIANCE,
    PLUMB_CAUSE_ABRIDGING, // the reference's own short cuts in blurring a sky
    PLUMB_CAUSE_SHADOWS,
    PLUMB_CAUSE_SNAPPING,
    PLUMB_CAUSE_COVERAGE,
    PLUMB_CAUSE_CLUSTERS,
    PLUMB_CAUSE_DEPTH,
    PLUMB_CAUSE_TOGETHER, // several at once, so it is not added to them
    PLUMB_CAUSE_COUNT,
} plumb_cause;

plumb_gpu_class plumb_class_of_cause(plumb_cause cause);

// Beside the plumb_met bits.
#define PLUMB_MET_OVERLAYS (1U << 31)
#define PLUMB_MET_SHADOWS (1U << 30)
#define PLUMB_MET_LOST_CLUSTERS (1U << 29)
#define PLUMB_MET_DECALS (1U << 28)

// Godot 4.6 finds lamps in squares of 32 pixels, and gives none to a last row or column of pixels
// that has such a square to itself.
static inline bool plumb_loses_last_cluster(int size)
{
    return size % 32 == 1;
}

typedef struct plumb_variant {
    plumb_cause cause;
    unsigned needs;  // it is drawn only if an earlier one met all of these
    bool rare;       // and only if the others leave a pixel unexplained
    bool ties_go_up; // for PLUMB_CAUSE_ATLAS_TIES
    plumb_shadow_nudge shadow_nudge;
    plumb_latitude latitude;
} plumb_variant;

// In the order in which they are drawn. Gives NULL past the last.
const plumb_variant *plumb_variant_at(size_t index);

// Adds to a variant what depends on the frame: floats are coarser far from the origin.
void plumb_variant_fit(plumb_latitude *latitude, plumb_frame *frame);

#endif
