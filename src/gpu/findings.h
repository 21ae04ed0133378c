// The questions that are asked of a picture, given its shot's ranges. The picture has their size.
#ifndef PLUMB_GPU_FINDINGS_H
#define PLUMB_GPU_FINDINGS_H

#include "gpu/ranges.h"

// classes.c

bool plumb_gpu_is_within(const plumb_ranges *ranges, const plumb_image *picture);

// Fills the finding's counts and places, and draws the map over a grey copy of `reference`.
plumb_status plumb_gpu_classify(const plumb_ranges *ranges, const plumb_image *reference,
                                const plumb_image *picture, plumb_gpu_finding *finding,
                                plumb_image *map, plumb_error *err);

// bias.c: fills the finding's `bias`.
plumb_status plumb_gpu_find_bias(const plumb_ranges *ranges, const plumb_image *picture,
                                 plumb_gpu_finding *finding, plumb_error *err);

// slips.c: fills the finding's `slip_name` and `slip`.
void plumb_gpu_find_slip(const plumb_ranges *ranges, const plumb_image *picture,
                         plumb_gpu_finding *finding);

// words.c: the verdict that follows from a finding, and its message.
void plumb_gpu_conclude(plumb_gpu_comparison *comparison);

#endif
