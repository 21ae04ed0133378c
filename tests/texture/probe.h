// Sixteen lookups in plain arrays, so that tests can run them at any lane width.
#ifndef PLUMB_TESTS_TEXTURE_PROBE_H
#define PLUMB_TESTS_TEXTURE_PROBE_H

#include "plumbline/isa.h"
#include "plumbline/texture.h"

enum {
    PROBE_LANES = 16
};

typedef enum probe_call {
    CALL_IMPLICIT,
    CALL_BIASED,
    CALL_EXPLICIT,
    CALL_GRADIENTS,
    CALL_MANY,
    CALL_GATHER,
    CALL_QUERY_LOD,
    CALL_FETCH, // of `at`, truncated
    CALL_COUNT,
    // The short forms that ports call.
    CALL_TEXTURE,
    CALL_TEXTURE_LOD,
} probe_call;

typedef struct probe_lane {
    float at[4], lod, dx[3], dy[3];
    float out[4];
} probe_lane;

typedef struct probe {
    probe_call call;
    int channel; // for CALL_GATHER
    int copy;    // CALL_MANY repeats the lanes, and gives the results of this repeat
    probe_lane lanes[PROBE_LANES];
} probe;

typedef struct probe_kernels {
    void (*run)(const plumb_sampler *sampler, probe *lookups);
} probe_kernels;

PLUMB_DECLARE_KERNELS(probe_kernels, sampler_under_test);

// Runs the lookups on every instruction set, and asserts that all give the same bits.
void run_probe(const plumb_sampler *sampler, probe *lookups);

// One lookup, made in every lane.
probe_lane probe_one(const plumb_sampler *sampler, probe_call call, probe_lane lane);

// `pixels` holds the layers one after another.
plumb_texture *make_texture(plumb_texture_size size, plumb_pixel_format format, const void *pixels,
                            plumb_texture_options options);

#endif
