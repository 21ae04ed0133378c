// The vertex stage: a mesh's arrays in, corners out.
#ifndef PLUMB_RASTER_VERTICES_H
#define PLUMB_RASTER_VERTICES_H

#include "raster/pass.h"
#include "raster/view.h"

// Some of the vertices of one instance.
typedef struct plumb_vertex_run {
    const plumb_item *item;
    const plumb_placement *placement;
    plumb_vec4 instance_color;
    const uint32_t *ids; // with room to read a group past the end; NULL for those from `first` on
    uint32_t first, count;
    bool slots_only; // the rest of each corner is left undefined
} plumb_vertex_run;

// Gives a run of an item its instance's placement, which may be made in `space`. The normal
// matrices come in a second step, since most instances are culled before those matter.
static inline void plumb_vertex_run_place(plumb_vertex_run *run, const plumb_view *view,
                                          uint32_t instance, plumb_placement *space)
{
    const plumb_item *item = run->item;
    const plumb_instance *instances = item->draw->instances;
    if (instances) {
        plumb_place_instance(view, &item->placement, &instances[instance], instance, space);
    }
    run->placement = instances ? space : &item->placement;
    run->instance_color = instances ? instances[instance].color : (plumb_vec4){1, 1, 1, 1};
}

static inline void plumb_vertex_run_place_normals(const plumb_vertex_run *run,
                                                  const plumb_view *view, uint32_t instance,
                                                  plumb_placement *space)
{
    const plumb_item *item = run->item;
    if (item->draw->instances) {
        plumb_place_instance_normals(view, &item->placement, &item->draw->instances[instance],
                                     space);
    }
}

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
