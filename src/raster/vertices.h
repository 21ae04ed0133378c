// The vertex stage: a mesh's arrays in, corners out.
#ifndef PLUMB_RASTER_VERTICES_H
#define PLUMB_RASTER_VERTICES_H

#include "raster/pass.h"

// Some of the vertices of one instance.
typedef struct plumb_vertex_run {
    const plumb_item *item;
    const plumb_placement *placement;
    plumb_vec4 instance_color;
    uint32_t first, count;
    void *corners; // of the whole mesh
} plumb_vertex_run;

typedef struct plumb_vertex_kernels {
    size_t space_size; // for plumb_worker.vertex_space
    plumb_status (*shade)(const plumb_pass *pass, plumb_worker *worker, const plumb_vertex_run *run,
                          plumb_error *err);
} plumb_vertex_kernels;

PLUMB_DECLARE_KERNELS(plumb_vertex_kernels, plumb_vertex_stage);

#endif
