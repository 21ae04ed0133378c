// Ways in which a conforming GPU may depart from the reference. The `gpu` comparison draws a frame
// under several of these, through the same pipeline; plumb_view.latitude is NULL at all other
// times.
#ifndef PLUMBLINE_LATITUDE_H
#define PLUMBLINE_LATITUDE_H

#include "plumbline/maths.h"

#include <stdatomic.h>

// A pixel before its last rounding: red, green, blue and 0, in 1/PLUMB_LEVEL_STEPS of a level.
typedef int16_t plumb_levels __attribute__((vector_size(8)));
#define PLUMB_LEVEL_STEPS 64

// What a frame turned out to contain, so that variants which cannot matter are not drawn.
typedef enum plumb_met {
    PLUMB_MET_LINES = 1 << 0,
    PLUMB_MET_ALPHA_COVERAGE = 1 << 1,
    PLUMB_MET_TEXTURES = 1 << 2,
    PLUMB_MET_ANISOTROPY = 1 << 3,
    PLUMB_MET_PERIODIC = 1 << 4, // a function that could be a hash
    PLUMB_MET_CHAOS = 1 << 5,    // one that is
    PLUMB_MET_RADIANCE = 1 << 6, // a sky's blurred maps
} plumb_met;

typedef enum plumb_derivatives {
    PLUMB_DERIVATIVES_FINE,
    PLUMB_DERIVATIVES_TOP_ROW, // coarse
    PLUMB_DERIVATIVES_BOTTOM_ROW,
} plumb_derivatives;

// What a hash gives where rounding errors decide its result.
typedef enum plumb_chaos {
    PLUMB_CHAOS_AS_COMPUTED,
    PLUMB_CHAOS_LEAST,
    PLUMB_CHAOS_GREATEST,
    PLUMB_CHAOS_RANDOM,
} plumb_chaos;

typedef enum plumb_half_rounding {
    PLUMB_HALF_NEVER,
    PLUMB_HALF_TOWARDS_ZERO,
    PLUMB_HALF_TO_NEAREST,
} plumb_half_rounding;

// Both APIs leave this to the vendor.
typedef enum plumb_anisotropic_filter {
    PLUMB_ANISOTROPIC_TAPS,        // along the footprint, as the reference does
    PLUMB_ANISOTROPIC_LINEAR_TAPS, // the same, even under a nearest filter
    PLUMB_ANISOTROPIC_AXIS_TAPS,   // linear, along the major axis of its ellipse
    PLUMB_ANISOTROPIC_ELLIPSE,     // a Gaussian over the texels of one level
    PLUMB_ANISOTROPIC_FILTER_COUNT,
} plumb_anisotropic_filter;

// Zeroed, these change nothing.
typedef struct plumb_sampling_latitude {
    float lod_bias;       // for a level of detail that comes from derivatives
    bool by_ellipse;      // measure each pixel's footprint by the axes of its ellipse
    float stretch;        // of an anisotropic footprint's long axis, in octaves
    float blur;           // of its short axis
    plumb_vec2 shift;     // in texels
    plumb_vec4 last_bits; // the error of decoding and filtering, as a share of what is allowed
    int opposite_lanes;   // a bit for each pixel of a quad in which that error is the opposite
    plumb_anisotropic_filter anisotropic_filter;
    // If not 0, taps lie along the longer of a pixel's two steps, once the square of the step in x
    // is multiplied by this.
    float x_step_favour;
    // A GPU blurs a sky by sampling it, so its radiance maps have an error of their own.
    float radiance_blur;      // in layers
    plumb_vec3 radiance_turn; // of a lookup's direction, in radians
} plumb_sampling_latitude;

// Zeroed but for its two pointers, this draws the reference's own pixels.
typedef struct plumb_latitude {
    plumb_vec2 shift;     // of all geometry, in pixels
    float jitter;         // the most by which each vertex also moves by itself, by `seed`
    int erosion;          // of every triangle, in 1/256 pixel: opens the cracks at T-junctions
    float line_slides[2]; // of a line's start and end along it, in pixels
    float line_thinning;
    float coverage_lean; // in samples, added to what alpha covers
    // A depth is tested as if it were greater by this share of itself, and by its change over this
    // many pixels.
    float depth_lean, depth_lean_pixels;

    const plumb_sampling_latitude *sampling; // optional; textures are met only under one
    plumb_derivatives derivatives;

    // 1 or -1: the side to which inexact operations err. Unless `seed` is 0, half take the other.
    int error_side;
    uint32_t seed;
    plumb_chaos chaos;
    plumb_half_rounding half_rounding; // of what a colour target stores
    float level_offset;                // added before a picture is rounded to 8 bits

    plumb_levels *levels; // receives the picture
    atomic_uint *met;     // receives plumb_met bits
} plumb_latitude;

// `latitude` may be NULL.
static inline void plumb_latitude_meet(const plumb_latitude *latitude, plumb_met what)
{
    if (latitude && (atomic_load_explicit(latitude->met, memory_order_relaxed) & what) != what) {
        atomic_fetch_or_explicit(latitude->met, what, memory_order_relaxed);
    }
}

// The side to which the operation with this number errs.
static inline int plumb_latitude_side(const plumb_latitude *latitude, uint32_t operation)
{
    const bool flipped = latitude->seed != 0 && (plumb_hash(latitude->seed, operation) & 1);
    return flipped ? -latitude->error_side : latitude->error_side;
}

#endif
