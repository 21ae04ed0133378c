// Reading a scene's `environment`.
#ifndef PLUMB_SCENE_ENVIRONMENT_H
#define PLUMB_SCENE_ENVIRONMENT_H

#include "scene/loading.h"

// Needs the frame's size, camera and lights.
void plumb_load_environment(plumb_loading *loading, const plumb_node *node);

// Fills in a sky whose suns and energy are set, from the `sky` object.
void plumb_load_sky(plumb_loading *loading, const plumb_node *node, plumb_sky *sky);

// From sRGB.
plumb_vec3 plumb_decode_color(plumb_vec3 color);

// A linear colour. `fallback` is sRGB, and so is what `energy` multiplies, as Godot has it.
plumb_vec3 plumb_read_brightened(const plumb_node *node, plumb_vec3 fallback, float energy);

#endif
