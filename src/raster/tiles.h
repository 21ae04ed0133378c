// The second half of a pass: each tile is drawn from its bins by one thread.
#ifndef PLUMB_RASTER_TILES_H
#define PLUMB_RASTER_TILES_H

#include "raster/pass.h"
#include "raster/srgb_table.h"

typedef struct plumb_tile_kernels {
    // Sets worker->tile_space. Returns false if memory runs out.
    bool (*equip)(const plumb_pass *pass, const plumb_srgb_table *srgb, plumb_worker *worker);
    plumb_status (*draw)(plumb_worker *worker, int index, plumb_error *err);
    // A tile of any shadow pass, once equipped for one. *depths lasts until the worker's next tile.
    plumb_status (*draw_depths)(plumb_worker *worker, const plumb_pass *pass, int index,
                                const float **depths, plumb_error *err);
} plumb_tile_kernels;

PLUMB_DECLARE_KERNELS(plumb_tile_kernels, plumb_tile_stage);

#endif
