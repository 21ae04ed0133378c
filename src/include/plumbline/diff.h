// Comparing image files, or two folders of them, exactly or within limits. Thread-safe.
#ifndef PLUMBLINE_DIFF_H
#define PLUMBLINE_DIFF_H

#include "plumbline/compare.h"
#include "plumbline/flip.h"

// Zeroed, these ask for exactly the same pixels. Every limit that is set must hold.
typedef struct plumb_diff_options {
    double tolerance; // a pixel that differs by at most so many 8-bit levels does not count
    // How many pixels may count, as a number or as a percentage of those that are not masked.
    // With `limits_flip` alone, any number may, unless they differ in alpha or in light over white,
    // which FLIP cannot see.
    bool limits_pixels;
    size_t max_pixels;
    double max_percent; // in place of max_pixels, if it is not 0
    // Pixels that are opaque and bright in this image are ignored. For two folders it may be a
    // third, with a mask under the name of each image that needs one.
    const char *mask_path;
    bool flip, limits_flip; // the second implies the first, as `flip_path` does
    double max_flip;        // of the mean
    float pixels_per_degree;
    // Where to draw the pixels that count, and FLIP's errors in grey. For two folders these are
    // folders, and get NAME.diff.png and NAME.flip.png for each pair that fails.
    const char *diff_path, *flip_path;
    int threads;
    plumb_isa isa;
} plumb_diff_options;

typedef enum plumb_diff_verdict {
    PLUMB_DIFF_ERROR, // an image that cannot be read or written, or a mask that does not fit
    PLUMB_DIFF_SAME,
    PLUMB_DIFF_WITHIN_LIMITS,
    PLUMB_DIFF_DIFFERENT,
    PLUMB_DIFF_WRONG_SIZE,
    PLUMB_DIFF_ONLY_IN_A,
    PLUMB_DIFF_ONLY_IN_B,
} plumb_diff_verdict;

// The enumerator's last words in lower case, as "within_limits".
const char *plumb_diff_verdict_name(plumb_diff_verdict verdict);

// True for SAME and WITHIN_LIMITS alone.
bool plumb_diff_verdict_passes(plumb_diff_verdict verdict);

typedef struct plumb_color_space {
    char text[160]; // a PNG's chunks that say how to show it, as "gAMA 0.45455, sRGB"; or empty
} plumb_color_space;

typedef struct plumb_diff_pair {
    const char *name; // the path within the folders; NULL for two files
    plumb_diff_verdict verdict;
    const char *message;         // of an error; otherwise NULL
    plumb_difference difference; // `pixels` are those that count; `max` is of all not masked
    size_t tolerated, masked;
    int sizes[2][2];                   // each image's width and height
    plumb_color_space color_spaces[2]; // never applied, and no part of the verdict
    bool has_flip;
    plumb_flip flip;
} plumb_diff_pair;

typedef struct plumb_diff_results {
    const plumb_diff_pair *pairs; // in the order of their names
    size_t count, failed;
} plumb_diff_results;

// Whether either path is a folder's.
bool plumb_diff_takes_folders(const char *a, const char *b);

// `options` may be NULL. Two folders with no image are an error, and so is any error with two
// files. On PLUMB_OK the caller owns *out.
plumb_status plumb_diff_run(const char *a, const char *b, const plumb_diff_options *options,
                            plumb_diff_results **out, plumb_error *err);

// Accepts NULL.
void plumb_diff_results_destroy(plumb_diff_results *results);

#endif
