// Turns points, lines, wireframes and triangles that need clipping into triangles that do not.
#ifndef PLUMB_RASTER_PRIMITIVES_H
#define PLUMB_RASTER_PRIMITIVES_H

#include "raster/bins.h"

typedef struct plumb_primitive {
    plumb_binner *binner;
    const plumb_item *item;
    uint32_t instance;
    uint32_t index;                 // in the mesh
    const plumb_corner *corners[3]; // as many as its topology has; they are not kept
} plumb_primitive;

// Bins what the primitive becomes.
void plumb_assemble(const plumb_primitive *primitive);

#endif
