// Axis-aligned boxes around meshes.
#ifndef PLUMB_SCENE_BOUNDS_H
#define PLUMB_SCENE_BOUNDS_H

#include "raster/frame.h"

// Zeroed, it is empty.
typedef struct plumb_bounds {
    bool filled;
    plumb_vec3 low, high;
} plumb_bounds;

// Adds the corners of `box` as `transform` moves them.
void plumb_bounds_add_box(plumb_bounds *bounds, const plumb_bounds *box,
                          const plumb_mat4 *transform);

// Adds the mesh, or each of its instances if `instances` is not NULL.
void plumb_bounds_add_mesh(plumb_bounds *bounds, const plumb_mesh *mesh,
                           const plumb_instance *instances, size_t instance_count);

plumb_vec3 plumb_bounds_center(const plumb_bounds *bounds);

// Half of its size.
plumb_vec3 plumb_bounds_extent(const plumb_bounds *bounds);

#endif
