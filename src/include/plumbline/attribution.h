// Where the changed pixels of a shot are: on which objects, materials and roles, and in which
// boxes.
#ifndef PLUMBLINE_ATTRIBUTION_H
#define PLUMBLINE_ATTRIBUTION_H

#include "plumbline/scene.h"

// One object, material or role. A role is the whole number in a shader's value `role`.
typedef struct plumb_share {
    const char *name;
    size_t pixels;    // changed ones; each pixel counts for one share of a kind at most
    size_t visible;   // all that it has in the picture, those changed included
    plumb_region box; // around the changed ones
    // For an object, or NULL: the transparent object in front of all of its changed pixels, and the
    // object through a gap in which they are all seen.
    const char *through, *opening;
} plumb_share;

// The first `changed` have changed pixels, most first. The rest are in view and untouched.
typedef struct plumb_shares {
    const plumb_share *items;
    size_t count, changed;
} plumb_shares;

// Changed pixels that lie near each other.
typedef struct plumb_patch {
    plumb_region box;
    size_t pixels;
} plumb_patch;

#define PLUMB_MAX_PATCHES 8

typedef struct plumb_attribution {
    size_t pixels;
    double flip; // the mean over the picture
    plumb_shares objects, materials, roles;
    plumb_patch patches[PLUMB_MAX_PATCHES]; // largest first; the last takes in any that are left
    size_t patch_count;
    // The same in words: where the pixels are, as "all on `door`, seen through `glass`", and a line
    // for each of "objects", "materials", "roles", "untouched", "regions" and "FLIP" that applies.
    const char *where;
    struct plumb_attribution_line {
        const char *label, *text;
    } lines[6];
    size_t line_count;
} plumb_attribution;

// Attributes the pixels in which `frame`, the picture of `shot`, differs from `earlier`, a picture
// of the same size. On PLUMB_OK the caller owns *out, which needs no argument to live on.
plumb_status plumb_attribute(plumb_context *context, const plumb_shot *shot,
                             const plumb_image *earlier, const plumb_image *frame,
                             plumb_attribution **out, plumb_error *err);

// Accepts NULL.
void plumb_attribution_destroy(plumb_attribution *attribution);

#endif
