// Godot 4.6's Forward+ lighting and tonemappers.
#ifndef PLUMB_REF_GODOT_MODEL_H
#define PLUMB_REF_GODOT_MODEL_H

#include "plumbline/registry.h"

extern const plumb_lighting_model plumb_godot_lighting;
extern const struct plumb_model_glsl plumb_godot_glsl;

#endif
