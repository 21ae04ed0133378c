// The first half of a pass: culls, shades vertices and bins triangles, in parallel.
#ifndef PLUMB_RASTER_GEOMETRY_H
#define PLUMB_RASTER_GEOMETRY_H

#include "base/pool.h"
#include "raster/pass.h"

// Fills pass->bins from its plan. `workers` has an entry for each of the pool's threads.
plumb_status plumb_pass_bin(plumb_pass *pass, plumb_pool *pool, plumb_worker *workers,
                            plumb_arena *arena, plumb_error *err);

#endif
