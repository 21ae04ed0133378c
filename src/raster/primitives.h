// Primitive assembly: culls and clips, and turns points and lines into triangles.
#ifndef PLUMB_RASTER_PRIMITIVES_H
#define PLUMB_RASTER_PRIMITIVES_H

#include "raster/bins.h"

// Bins `count` of the mesh's primitives, from `first` on. `set` must last for the pass.
void plumb_assemble(plumb_binner *binner, const plumb_corner_set *set, uint32_t first,
                    uint32_t count);

#endif
