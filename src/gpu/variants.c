// docs/gpu.md sets these figures beside the specifications' own.
#include "gpu/variants.h"

#define STEP (1.0f / 256) // of snapping, in pixels or texels

#define LOD_LATITUDE 0.2f

// Both surfaces' corners may have snapped a step the other way.
#define DEPTH_SLOPE_LATITUDE (2.5f * STEP)
#define DEPTH_ROUNDING 0x1p-21f

// Of a position, on its way through the matrices.
#define POSITION_ROUNDING 0x1p-22f

// A line by the diamond rule covers all pixels within 0.35 of it, and none beyond 0.5.
#define LINE_THINNING 0.31f

// Of a lookup in a blurred sky: about a texel of its map.
#define TURN 0.008f

#define SAMPLING(...)                                                                              \
    .sampling = &(const plumb_sampling_latitude)                                                   \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

// clang-format off
#define USUAL(cause, needs, ...) {PLUMB_CAUSE_##cause, needs, false, .latitude = {__VA_ARGS__}}
#define RARE(cause, needs, ...) {PLUMB_CAUSE_##cause, needs, true, .latitude = {__VA_ARGS__}}

// A shadow map's triangles are snapped, its lookups have 8 bits and its depths 16.
#define SHADOW(is_rare, x, y, z) {PLUMB_CAUSE_SHADOWS, PLUMB_MET_SHADOWS, is_rare, .shadow_nudge = { \
    {4 * STEP * (x), 4 * STEP * (y)}, {-2 * STEP * (x), -2 * STEP * (y), 1.5f * (z)}}}

// At a caster's corners and slivers, a texel may flip that the small nudges miss.
#define CASTERS(x, y) {PLUMB_CAUSE_SHADOWS, PLUMB_MET_SHADOWS, true, .shadow_nudge.casters = {0.125f * (x), 0.125f * (y)}}

// A threshold may lie beyond the reach of each cause, but not of their sum.
#define TOGETHER(lod, bits, place) RARE(TOGETHER, PLUMB_MET_TEXTURES, .error_side = (bits), \
    .shift = {1.5f * STEP * (place), 1.5f * STEP * (place) * (lod)}, \
    .depth_lean = DEPTH_ROUNDING * (place), .depth_lean_pixels = DEPTH_SLOPE_LATITUDE * (place), \
    SAMPLING(.lod_bias = LOD_LATITUDE / 2 * (lod), .last_bits = {bits, bits, bits, bits}))

static const plumb_variant variants[] = {
    USUAL(STORAGE, 0, .half_rounding = PLUMB_HALF_TOWARDS_ZERO),
    RARE(STORAGE, 0, .half_rounding = PLUMB_HALF_TO_NEAREST),
    USUAL(STORAGE, PLUMB_MET_OVERLAYS, .level_offset = 0.4f),
    USUAL(STORAGE, PLUMB_MET_OVERLAYS, .level_offset = -0.4f),
    RARE(STORAGE, PLUMB_MET_OVERLAYS, .level_offset = 0.75f),
    RARE(STORAGE, PLUMB_MET_OVERLAYS, .level_offset = -0.75f),

    USUAL(ARITHMETIC, 0, .error_side = 1),
    USUAL(ARITHMETIC, 0, .error_side = -1),
    RARE(ARITHMETIC, 0, .error_side = 1, .seed = 1),
    RARE(ARITHMETIC, 0, .error_side = -1, .seed = 1),
    RARE(ARITHMETIC, 0, .error_side = 1, .seed = 2),
    RARE(ARITHMETIC, 0, .error_side = -1, .seed = 2),
    RARE(ARITHMETIC, 0, .error_side = 1, .seed = 3),
    RARE(ARITHMETIC, 0, .error_side = -1, .seed = 3),
    // Each cell of a hash may wrap under another combination of roundings.
    RARE(ARITHMETIC, PLUMB_MET_PERIODIC, .error_side = 1, .seed = 4),
    RARE(ARITHMETIC, PLUMB_MET_PERIODIC, .error_side = -1, .seed = 4),
    RARE(ARITHMETIC, PLUMB_MET_PERIODIC, .error_side = 1, .seed = 5),
    RARE(ARITHMETIC, PLUMB_MET_PERIODIC, .error_side = -1, .seed = 5),
    RARE(ARITHMETIC, PLUMB_MET_PERIODIC, .error_side = 1, .seed = 6),
    RARE(ARITHMETIC, PLUMB_MET_PERIODIC, .error_side = -1, .seed = 6),
    RARE(ARITHMETIC, PLUMB_MET_PERIODIC, .error_side = 1, .seed = 7),
    RARE(ARITHMETIC, PLUMB_MET_PERIODIC, .error_side = -1, .seed = 7),

    USUAL(CHAOS, PLUMB_MET_PERIODIC, .chaos = PLUMB_CHAOS_LEAST),
    USUAL(CHAOS, PLUMB_MET_CHAOS, .chaos = PLUMB_CHAOS_GREATEST),
    USUAL(CHAOS, PLUMB_MET_CHAOS, .chaos = PLUMB_CHAOS_RANDOM, .seed = 1),
    USUAL(CHAOS, PLUMB_MET_CHAOS, .chaos = PLUMB_CHAOS_RANDOM, .seed = 2),
    RARE(CHAOS, PLUMB_MET_CHAOS, .chaos = PLUMB_CHAOS_RANDOM, .seed = 3),
    RARE(CHAOS, PLUMB_MET_CHAOS, .chaos = PLUMB_CHAOS_RANDOM, .seed = 4),
    RARE(CHAOS, PLUMB_MET_CHAOS, .chaos = PLUMB_CHAOS_RANDOM, .seed = 5),
    RARE(CHAOS, PLUMB_MET_CHAOS, .chaos = PLUMB_CHAOS_RANDOM, .seed = 6),

    USUAL(DERIVATIVES, 0, .derivatives = PLUMB_DERIVATIVES_TOP_ROW),
    RARE(DERIVATIVES, 0, .derivatives = PLUMB_DERIVATIVES_BOTTOM_ROW),

    USUAL(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {1, 1, 1, 1})),
    USUAL(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {-1, -1, -1, -1})),
    RARE(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {1, -1, 1, -1})),
    RARE(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {-1, 1, -1, 1})),
    // For a shader that mixes channels, the remaining signs of red, green and blue.
    RARE(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {1, 1, -1, -1})),
    RARE(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {-1, -1, 1, 1})),
    RARE(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {1, -1, -1, 1})),
    RARE(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {-1, 1, 1, -1})),
    // For the derivative of a lookup.
    RARE(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {1, 1, 1, 1}, .opposite_lanes = 0x6)),
    RARE(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {1, 1, 1, 1}, .opposite_lanes = 0x9)),
    RARE(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {1, 1, 1, 1}, .opposite_lanes = 0x3)),
    RARE(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {1, 1, 1, 1}, .opposite_lanes = 0xc)),
    RARE(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {1, 1, 1, 1}, .opposite_lanes = 0x5)),
    RARE(TEXEL_VALUES, PLUMB_MET_TEXTURES, SAMPLING(.last_bits = {1, 1, 1, 1}, .opposite_lanes = 0xa)),

    // Godot draws the mip levels of decals' pictures on the GPU.
    {PLUMB_CAUSE_ATLAS_TIES, PLUMB_MET_DECALS, true, .ties_go_up = true},
    {PLUMB_CAUSE_ATLAS_TIES, PLUMB_MET_DECALS, true, .ties_go_up = false},

    USUAL(TEXEL_POSITIONS, PLUMB_MET_TEXTURES, SAMPLING(.shift = {STEP, STEP})),
    USUAL(TEXEL_POSITIONS, PLUMB_MET_TEXTURES, SAMPLING(.shift = {-STEP, -STEP})),
    RARE(TEXEL_POSITIONS, PLUMB_MET_TEXTURES, SAMPLING(.shift = {STEP, -STEP})),
    RARE(TEXEL_POSITIONS, PLUMB_MET_TEXTURES, SAMPLING(.shift = {-STEP, STEP})),

    USUAL(FOOTPRINTS, PLUMB_MET_TEXTURES, SAMPLING(.lod_bias = LOD_LATITUDE)),
    USUAL(FOOTPRINTS, PLUMB_MET_TEXTURES, SAMPLING(.lod_bias = -LOD_LATITUDE)),
    RARE(FOOTPRINTS, PLUMB_MET_TEXTURES, SAMPLING(.lod_bias = LOD_LATITUDE / 3)),
    RARE(FOOTPRINTS, PLUMB_MET_TEXTURES, SAMPLING(.lod_bias = -LOD_LATITUDE / 3)),
    RARE(FOOTPRINTS, PLUMB_MET_TEXTURES, SAMPLING(.by_ellipse = true, .lod_bias = LOD_LATITUDE / 3)),
    RARE(FOOTPRINTS, PLUMB_MET_TEXTURES, SAMPLING(.by_ellipse = true, .lod_bias = -LOD_LATITUDE / 3)),
    USUAL(FOOTPRINTS, PLUMB_MET_ANISOTROPY, SAMPLING(.stretch = 0.5f, .blur = 0.5f)),
    USUAL(FOOTPRINTS, PLUMB_MET_ANISOTROPY, SAMPLING(.stretch = -0.5f, .blur = -0.5f)),
    RARE(FOOTPRINTS, PLUMB_MET_ANISOTROPY, SAMPLING(.stretch = 0.5f, .blur = -0.5f)),
    RARE(FOOTPRINTS, PLUMB_MET_ANISOTROPY, SAMPLING(.stretch = -0.5f, .blur = 0.5f)),
    RARE(FOOTPRINTS, PLUMB_MET_ANISOTROPY, SAMPLING(.x_step_favour = 4)),
    RARE(FOOTPRINTS, PLUMB_MET_ANISOTROPY, SAMPLING(.x_step_favour = 1e-6f)),
    RARE(FOOTPRINTS, PLUMB_MET_ANISOTROPY, SAMPLING(.x_step_favour = 1e-6f, .lod_bias = LOD_LATITUDE)),
    RARE(FOOTPRINTS, PLUMB_MET_ANISOTROPY, SAMPLING(.x_step_favour = 1e-6f, .lod_bias = -LOD_LATITUDE)),
    RARE(FOOTPRINTS, PLUMB_MET_ANISOTROPY, SAMPLING(.x_step_favour = 1e-6f, .stretch = 0.5f)),
    RARE(FOOTPRINTS, PLUMB_MET_ANISOTROPY, SAMPLING(.x_step_favour = 1e-6f, .stretch = -0.5f)),

    USUAL(RADIANCE, PLUMB_MET_RADIANCE, SAMPLING(.radiance_turn = {TURN, TURN, TURN})),
    USUAL(RADIANCE, PLUMB_MET_RADIANCE, SAMPLING(.radiance_turn = {-TURN, -TURN, -TURN})),
    RARE(RADIANCE, PLUMB_MET_RADIANCE, SAMPLING(.radiance_turn = {TURN, -TURN, -TURN})),
    RARE(RADIANCE, PLUMB_MET_RADIANCE, SAMPLING(.radiance_turn = {-TURN, TURN, TURN})),
    RARE(RADIANCE, PLUMB_MET_RADIANCE, SAMPLING(.radiance_turn = {-TURN, TURN, -TURN})),
    RARE(RADIANCE, PLUMB_MET_RADIANCE, SAMPLING(.radiance_turn = {TURN, -TURN, TURN})),
    RARE(ABRIDGING, PLUMB_MET_RADIANCE, .seed = 0),
    USUAL(FOOTPRINTS, PLUMB_MET_RADIANCE, SAMPLING(.radiance_blur = 0.1f)),
    USUAL(FOOTPRINTS, PLUMB_MET_RADIANCE, SAMPLING(.radiance_blur = -0.1f)),

    SHADOW(false, 1, 1, 1), SHADOW(false, -1, -1, -1), SHADOW(false, 1, -1, -1), SHADOW(false, -1, 1, 1),
    SHADOW(true, 2, 2, -2), SHADOW(true, -2, -2, 2), SHADOW(true, 2, -2, 2), SHADOW(true, -2, 2, -2),
    CASTERS(1, 1), CASTERS(-1, -1), CASTERS(1, -1), CASTERS(-1, 1),

    TOGETHER(1, 1, 1), TOGETHER(1, 1, -1), TOGETHER(1, -1, 1), TOGETHER(1, -1, -1),
    TOGETHER(-1, 1, 1), TOGETHER(-1, 1, -1), TOGETHER(-1, -1, 1), TOGETHER(-1, -1, -1),

    USUAL(SNAPPING, 0, .shift = {1.5f * STEP, 1.5f * STEP}),
    USUAL(SNAPPING, 0, .shift = {-1.5f * STEP, -1.5f * STEP}),
    USUAL(SNAPPING, 0, .shift = {1.25f * STEP, -1.75f * STEP}),
    USUAL(SNAPPING, 0, .shift = {-1.25f * STEP, 1.75f * STEP}),
    RARE(SNAPPING, 0, .jitter = 0.25f * STEP, .seed = 1),
    RARE(SNAPPING, 0, .jitter = -0.25f * STEP, .seed = 1),
    RARE(SNAPPING, 0, .jitter = 0.5f * STEP, .seed = 2),
    RARE(SNAPPING, 0, .jitter = -0.5f * STEP, .seed = 2),
    RARE(SNAPPING, 0, .jitter = STEP, .seed = 3),
    RARE(SNAPPING, 0, .jitter = -STEP, .seed = 3),
    RARE(SNAPPING, 0, .jitter = STEP, .seed = 4),
    RARE(SNAPPING, 0, .jitter = -STEP, .seed = 4),
    RARE(SNAPPING, 0, .erosion = 1),

    USUAL(COVERAGE, PLUMB_MET_LINES, .line_slides = {0.5f, 0.5f}, .line_thinning = LINE_THINNING),
    USUAL(COVERAGE, PLUMB_MET_LINES, .line_slides = {-0.5f, -0.5f}, .line_thinning = LINE_THINNING),
    RARE(COVERAGE, PLUMB_MET_LINES, .line_slides = {0.5f, 0.5f}),
    RARE(COVERAGE, PLUMB_MET_LINES, .line_slides = {-0.5f, -0.5f}),
    RARE(COVERAGE, PLUMB_MET_LINES, .line_slides = {0.5f, -0.5f}, .line_thinning = LINE_THINNING),
    RARE(COVERAGE, PLUMB_MET_LINES, .line_slides = {-0.5f, 0.5f}),
    USUAL(COVERAGE, PLUMB_MET_ALPHA_COVERAGE, .coverage_lean = 0.499f),
    USUAL(COVERAGE, PLUMB_MET_ALPHA_COVERAGE, .coverage_lean = -0.499f),

    RARE(CLUSTERS, PLUMB_MET_LOST_CLUSTERS, .seed = 0),

    USUAL(DEPTH, 0, .depth_lean = DEPTH_ROUNDING, .depth_lean_pixels = DEPTH_SLOPE_LATITUDE),
    USUAL(DEPTH, 0, .depth_lean = -DEPTH_ROUNDING, .depth_lean_pixels = -DEPTH_SLOPE_LATITUDE),
};
// clang-format on

const plumb_variant *plumb_variant_at(size_t index)
{
    return index < PLUMB_COUNT(variants) ? &variants[index] : NULL;
}

plumb_gpu_class plumb_class_of_cause(plumb_cause cause)
{
    static const plumb_gpu_class classes[PLUMB_CAUSE_COUNT] = {
        [PLUMB_CAUSE_STORAGE] = PLUMB_GPU_PRECISION,
        [PLUMB_CAUSE_BLEEDING] = PLUMB_GPU_PRECISION,
        [PLUMB_CAUSE_ARITHMETIC] = PLUMB_GPU_PRECISION,
        [PLUMB_CAUSE_CHAOS] = PLUMB_GPU_PRECISION,
        [PLUMB_CAUSE_DERIVATIVES] = PLUMB_GPU_PRECISION,
        [PLUMB_CAUSE_TEXEL_VALUES] = PLUMB_GPU_FILTERING,
        [PLUMB_CAUSE_ATLAS_TIES] = PLUMB_GPU_FILTERING,
        [PLUMB_CAUSE_TEXEL_POSITIONS] = PLUMB_GPU_FILTERING,
        [PLUMB_CAUSE_FOOTPRINTS] = PLUMB_GPU_FILTERING,
        [PLUMB_CAUSE_RADIANCE] = PLUMB_GPU_FILTERING,
        [PLUMB_CAUSE_TOGETHER] = PLUMB_GPU_FILTERING,
        [PLUMB_CAUSE_ABRIDGING] = PLUMB_GPU_FILTERING,
        [PLUMB_CAUSE_SHADOWS] = PLUMB_GPU_SHADOW,
        [PLUMB_CAUSE_SNAPPING] = PLUMB_GPU_EDGE,
        [PLUMB_CAUSE_COVERAGE] = PLUMB_GPU_EDGE,
        [PLUMB_CAUSE_CLUSTERS] = PLUMB_GPU_EDGE,
        [PLUMB_CAUSE_DEPTH] = PLUMB_GPU_DEPTH_TIE,
    };
    return classes[cause];
}

void plumb_variant_fit(plumb_latitude *latitude, plumb_frame *frame)
{
    plumb_vec4 *axes = frame->camera.transform.columns;
    const float distance = plumb_vec3_length((plumb_vec3){axes[3].x, axes[3].y, axes[3].z});
    if (frame->camera.ortho_size == 0 && distance > 1) {
        latitude->depth_lean *= distance;
    }
    // The camera moves against the shift. Near the origin this is lost in the shift itself.
    const float error = distance * POSITION_ROUNDING / STEP;
    const float right = -latitude->shift.x * error, up = latitude->shift.y * error;
    axes[3].x += axes[0].x * right + axes[1].x * up;
    axes[3].y += axes[0].y * right + axes[1].y * up;
    axes[3].z += axes[0].z * right + axes[1].z * up;
}
