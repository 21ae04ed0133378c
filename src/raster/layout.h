// Which values travel from a material's vertices to its fragments.
#ifndef PLUMB_RASTER_LAYOUT_H
#define PLUMB_RASTER_LAYOUT_H

#include "plumbline/render_state.h"

#include <stddef.h>

// The built-in interpolants take 28, and each of the two lists may be padded by 3.
#define PLUMB_MAX_SLOTS (PLUMB_MAX_VARYINGS + 36)

// A vertex once it is shaded. Its slots follow the material's layout.
typedef struct plumb_corner {
    int32_t x, y; // in 1/256 pixel
    float depth, inverse_w;
    float clip[4];
    float slots[];
} plumb_corner;

// A corner with this x has no place on the screen, and its y says which planes it is beyond.
#define PLUMB_NEEDS_CLIPPING INT32_MIN
enum {
    PLUMB_BEYOND_NEAR = 1,
    PLUMB_BEYOND_FAR = 2,
};

// A corner may end before `clip` where nothing more will be read.
#define PLUMB_PROJECTED_SIZE offsetof(plumb_corner, clip)
#define PLUMB_LARGEST_CORNER_SIZE (sizeof(plumb_corner) + PLUMB_MAX_SLOTS * sizeof(float))

// Slots are moved four at a time, so both counts are multiples of four.
typedef struct plumb_layout {
    uint32_t reads;          // the material's, with what lighting needs
    int smooth_count, count; // the smooth slots come first, then the flat ones
    int point_slot;          // two slots: the size at a vertex, POINT_COORD at a point's corners
    size_t corner_size;
    // Positions in plumb_vertex and plumb_fragment, each seen as an array of floatw.
    uint16_t source[PLUMB_MAX_SLOTS], target[PLUMB_MAX_SLOTS];
} plumb_layout;

#define PLUMB_NO_SLOT (-1)

// `lit` says whether the lighting model will look at the geometry, and `shadowed` whether any light
// has a shadow.
void plumb_layout_init(plumb_layout *layout, const plumb_render_state *state, bool lit,
                       bool shadowed);

static inline const plumb_corner *plumb_corner_at(const void *corners, size_t corner_size,
                                                  size_t index)
{
    return (const plumb_corner *)((const char *)corners + index * corner_size);
}

#endif
