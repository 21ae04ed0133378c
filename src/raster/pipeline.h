// The threads and memory that run passes, one at a time.
#ifndef PLUMB_RASTER_PIPELINE_H
#define PLUMB_RASTER_PIPELINE_H

#include "base/pool.h"
#include "plumbline/registry.h"
#include "raster/pass.h"
#include "raster/renderer.h"
#include "raster/srgb_table.h"

struct plumb_renderer {
    plumb_isa isa;
    const struct plumb_model_kernels *model;
    plumb_pass_delegate delegate;  // zeroed if there is none
    struct plumb_shadows *shadows; // NULL until a frame has some
    plumb_pool *pool;
    plumb_arena arena;
    plumb_srgb_table srgb;
    plumb_worker workers[];
};

// Draws the frame's draws as `pass` asks: it must have its kind, view and targets.
plumb_status plumb_pipeline_run(plumb_renderer *renderer, const plumb_frame *frame, plumb_pass pass,
                                plumb_error *err);

#endif
