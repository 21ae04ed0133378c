// Choosing the pixels that a statistic is taken over.
#ifndef PLUMB_INSPECT_SELECTION_H
#define PLUMB_INSPECT_SELECTION_H

#include "plumbline/stats.h"
#include "views/views.h"

// The value at the pixels' centres. The caller frees *out.
plumb_status plumb_measure(const plumb_subject *subject, const char *key, plumb_field **out,
                           plumb_error *err);

// Takes the value away from the pixels that do not pass.
plumb_status plumb_apply_filter(const plumb_subject *subject, const plumb_pixel_filter *filter,
                                plumb_field *field, plumb_error *err);

// `key` is "object" or "material".
const char *plumb_part_name(const plumb_frame *frame, int32_t part, const char *key);

static inline bool plumb_interval_holds(plumb_interval range, float value)
{
    return value >= range.low && value <= range.high;
}

static inline void plumb_field_place(const plumb_field *field, size_t index, int out[2])
{
    out[0] = field->region.x + (int)(index % (size_t)field->region.width);
    out[1] = field->region.y + (int)(index / (size_t)field->region.width);
}

// plumb_shot_stats, without the scene's path in its messages.
plumb_status plumb_stats_gather(plumb_context *context, const plumb_shot *shot,
                                const plumb_stats_query *query, plumb_stats **out,
                                plumb_error *err);

#endif
