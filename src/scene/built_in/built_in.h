// What every registry starts with. The shapes are Godot's primitive meshes, vertex for vertex.
#ifndef PLUMB_SCENE_BUILT_IN_H
#define PLUMB_SCENE_BUILT_IN_H

#include "plumbline/registry.h"

extern const plumb_shape plumb_quad_shape, plumb_plane_shape, plumb_box_shape;
extern const plumb_shape plumb_sphere_shape, plumb_cylinder_shape, plumb_capsule_shape;
extern const plumb_shape plumb_torus_shape;

extern const plumb_picture plumb_test_card;

#endif
