// Comparing a shot with what a GPU drew, within the range that a conforming GPU has at each pixel.
// docs/gpu.md says how the ranges are found.
#ifndef PLUMBLINE_GPU_H
#define PLUMBLINE_GPU_H

#include "plumbline/suite.h"

// Why a pixel differs from the reference.
typedef enum plumb_gpu_class {
    PLUMB_GPU_SAME,
    PLUMB_GPU_PRECISION,
    PLUMB_GPU_FILTERING,
    PLUMB_GPU_SHADOW,
    PLUMB_GPU_EDGE,
    PLUMB_GPU_DEPTH_TIE,
    PLUMB_GPU_UNEXPLAINED,
    PLUMB_GPU_CLASS_COUNT,
} plumb_gpu_class;

// The enumerator's last words in lower case, as "depth_tie".
const char *plumb_gpu_class_name(plumb_gpu_class kind);

#define PLUMB_GPU_MAP_LEGEND                                                                       \
    "red unexplained, blue precision, green filtering, pink shadow, yellow edge, pale blue depth " \
    "tie"

// A range of more levels than this excuses its pixel: it says little about it.
#define PLUMB_GPU_WIDE_LEVELS 8

#define PLUMB_GPU_MAX_PLACES 5

// An object and material with unexplained pixels.
typedef struct plumb_gpu_place {
    char object[128], material[128];
    bool is_background;
    size_t pixels;
} plumb_gpu_place;

typedef struct plumb_gpu_finding {
    size_t classes[PLUMB_GPU_CLASS_COUNT]; // pixels
    size_t explained;                      // those that differ, in any class but the last
    size_t drawn;                          // those that are not plain background
    size_t excused;                        // those with a wide range

    // Of the unexplained pixels.
    plumb_region bounds;
    int worst, worst_x, worst_y;                  // the most levels by which one leaves its range
    plumb_gpu_place places[PLUMB_GPU_MAX_PLACES]; // those with the most, in order
    size_t place_count;

    char bias[384];        // the strongest systematic difference in words, or empty
    const char *slip_name; // such as "flipped_rows", or NULL
    char slip[160];        // in words
} plumb_gpu_finding;

typedef struct plumb_gpu_comparison {
    // SAME, EXPLAINED, UNEXPLAINED, BIASED or INCONCLUSIVE; or, with nothing compared and no map,
    // WRONG_SIZE or DRIFTED.
    plumb_verdict verdict;
    plumb_error message; // the verdict in words
    plumb_gpu_finding finding;
    plumb_image *reference, *map;
} plumb_gpu_comparison;

// Judges `picture`, of 8 or 16 bits, whose alpha is ignored. Each C port in the shot must name its
// original. `options` may be NULL. On PLUMB_OK the caller owns *out; otherwise it is NULL.
plumb_status plumb_gpu_compare(plumb_context *context, const plumb_scene *scene,
                               const plumb_shot_options *options, const plumb_image *picture,
                               plumb_gpu_comparison **out, plumb_error *err);

// Accepts NULL.
void plumb_gpu_comparison_destroy(plumb_gpu_comparison *comparison);

// ---- Whole suites

typedef enum plumb_gpu_with {
    PLUMB_GPU_WITH_GL,
    PLUMB_GPU_WITH_GODOT,
    PLUMB_GPU_WITH_CAPTURES, // each shot's NAME.godot.png or NAME.SHOT.godot.png
    PLUMB_GPU_WITH_IMAGE,
} plumb_gpu_with;

// Zeroed, these compare every shot with OpenGL.
typedef struct plumb_gpu_options {
    plumb_gpu_with with;
    const char *godot; // its program; NULL for "godot" on the PATH
    bool keep;         // store Godot's pictures as the captures
    const char *image; // for PLUMB_GPU_WITH_IMAGE, which takes one shot of one scene
    const char *map;   // where to write the map, if one shot is compared
    // Changes to every shot. Its `shot` and `originals` are ignored.
    plumb_shot_options changes;
    // Its `mode` is ignored. A `report_folder` gets the images of every shot that is compared.
    plumb_suite_options suite;
} plumb_gpu_options;

// What drew a picture.
typedef struct plumb_gpu_source {
    const char *name;     // "gl", "godot", "captures" or "image"
    const char *versions; // as the driver, Godot or the file gives them
    bool software;        // known to be a software renderer
    bool unmodelled;      // known to be another Godot than 4.6 Forward+
    const char *meaning;  // what a pass shows, and what it leaves unchecked
} plumb_gpu_source;

typedef struct plumb_gpu_case {
    bool compared; // else the rest is zero
    plumb_gpu_source source;
    plumb_gpu_finding finding;
} plumb_gpu_case;

typedef struct plumb_gpu_results {
    // In each case `golden_path` is the reference's image, `actual_path` the GPU's and `diff_path`
    // the map. Skipped shots are not among the failed, but a run that compares nothing has a fault.
    plumb_results results;
    const plumb_gpu_case *details; // one for each case
    size_t skipped;
} plumb_gpu_results;

// `path` is a folder, or anything that plumb_scene_open takes. For one file, a shot that cannot be
// loaded is an error, as a missing driver or Godot always is. `options` may be NULL. On PLUMB_OK
// the caller owns *out; otherwise it is NULL.
plumb_status plumb_gpu_run(const plumb_registry *registry, const char *path,
                           const plumb_gpu_options *options, plumb_gpu_results **out,
                           plumb_error *err);

// Accepts NULL.
void plumb_gpu_results_destroy(plumb_gpu_results *results);

#endif
