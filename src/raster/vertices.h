// The vertex stage: a mesh's arrays in, corners out.
#ifndef PLUMB_RASTER_VERTICES_H
#define PLUMB_RASTER_VERTICES_H

#include "raster/pass.h"

// Some of the vertices of one instance.
typedef struct plumb_vertex_run {
    const plumb_item *item;
    const plumb_placement *placement;
    plumb_vec4 instance_color;
    const uint32_t *ids; // with room to read a group past the end; NULL for those from `first` on
    uint32_t first, count;
} plumb_vertex_run;

typedef struct plumb_vertex_kernels {
    size_t space_size; // for plumb_worker.vertex_space
    plumb_status (*shade)(const plumb_pass *pass, plumb_worker *worker, const plumb_vertex_run *run,
                          void *corners, plumb_error *err);
    // For an item that moves no vertex: the first PLUMB_PROJECTED_SIZE bytes of what `shade` would
    // make, in whole groups. It needs no normal matrix.
    void (*project)(const plumb_view *view, const plumb_vertex_run *run, void *corners);
} plumb_vertex_kernels;

PLUMB_DECLARE_KERNELS(plumb_vertex_kernels, plumb_vertex_stage);

#endif
