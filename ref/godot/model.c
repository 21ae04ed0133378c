#include "godot/model.h"

#include "godot/radiance.h"

PLUMB_DECLARE_KERNELS(struct plumb_model_kernels, plumb_godot_kernels);

const plumb_lighting_model plumb_godot_lighting = {
    .name = "godot",
    .kernels = PLUMB_KERNEL_TABLE(plumb_godot_kernels),
    .glsl = &plumb_godot_glsl,
    .create_radiance = plumb_godot_create_radiance,
};
