// Cameras and placements as Godot's matrices.
#ifndef PLUMB_RASTER_VIEW_H
#define PLUMB_RASTER_VIEW_H

#include "raster/frame.h"

plumb_view plumb_view_of_frame(const plumb_frame *frame);

plumb_placement plumb_placement_of_node(const plumb_view *view, const plumb_mat4 *transform);

// Each fills in its half of an instance's placement.
void plumb_place_instance(const plumb_view *view, const plumb_placement *node,
                          const plumb_instance *instance, uint32_t index, plumb_placement *out);
void plumb_place_instance_normals(const plumb_view *view, const plumb_placement *node,
                                  const plumb_instance *instance, plumb_placement *out);

// False only if the box lies well outside what `to_clip` shows. A pancaked view has no near plane.
bool plumb_box_may_show(const plumb_mat4 *to_clip, bool pancaked, plumb_vec3 least,
                        plumb_vec3 most);

// False only if the mesh's bounds lie well outside the view.
bool plumb_view_may_show(const plumb_view *view, const plumb_mat4 *modelview,
                         const plumb_mesh *mesh);

#endif
