// Statistics of a value over a shot's pixels, and the checks that a scene makes of them.
//
// Pixels are taken at their centres, and summed in rows from the top, in double precision.
#ifndef PLUMBLINE_STATS_H
#define PLUMBLINE_STATS_H

#include "plumbline/inspect.h"

// Includes its ends, which may be infinite.
typedef struct plumb_interval {
    float low, high;
} plumb_interval;

// With the key "object" or "material", a pixel's must have one of `names`. With any other, the
// pixel must have that value, with every component in `range`.
typedef struct plumb_pixel_filter {
    const char *key;
    const char *const *names;
    size_t name_count;
    plumb_interval range;
} plumb_pixel_filter;

// Whether a filter or a grouping with this key goes by names.
bool plumb_key_has_names(const char *key);

typedef struct plumb_stats_query {
    const char *value;
    const char *by; // NULL, "object", "material", or a value that is a whole number
    const plumb_pixel_filter *filters; // a pixel must pass them all
    size_t filter_count;
    plumb_region region;
} plumb_stats_query;

typedef struct plumb_summary {
    const char *name;  // of the group
    size_t pixels;     // that have the value
    size_t not_finite; // of those, how many have a NaN or an infinity; the rest leaves them out
    int components;    // 0 if no pixel is left
    struct plumb_component_summary {
        float mean, min, max;
        int min_at[2], max_at[2]; // the first pixel that has it
    } of[4];
} plumb_summary;

typedef struct plumb_stats {
    plumb_summary all;
    const plumb_summary *groups; // by name or number; pixels that lack the number are in "(none)"
    size_t group_count;
} plumb_stats;

// On PLUMB_OK the caller owns *out, which must not outlive the shot. A value or a name that the
// shot lacks is PLUMB_ERROR_NOT_FOUND.
plumb_status plumb_shot_stats(plumb_context *context, const plumb_shot *shot,
                              const plumb_stats_query *query, plumb_stats **out, plumb_error *err);

// Accepts NULL.
void plumb_stats_destroy(plumb_stats *stats);

// The entries of the scene's `checks` that apply to this shot.
size_t plumb_shot_check_count(const plumb_shot *shot);

typedef struct plumb_check_result {
    const char *name; // belongs to the shot
    bool passed;
    plumb_error finding; // what was measured; for a failure, against what
} plumb_check_result;

// A check that selects no pixel, or names what the shot lacks, has failed; that is no error. One
// with `frames` or `change` draws those frames of the shot's film.
plumb_status plumb_shot_check(plumb_context *context, const plumb_shot *shot, size_t index,
                              plumb_check_result *out, plumb_error *err);

#endif
