// The port of recolor.gdshader.
#ifndef PLUMB_REF_RECOLOR_H
#define PLUMB_REF_RECOLOR_H

#include "plumbline/registry.h"
#include "recolor/bake.h"

// Adds the shader, the fabrics' pictures and `bake recolor`.
plumb_status plumb_register_recolor(plumb_registry *registry, plumb_error *err);

extern const plumb_shader plumb_recolor_shader;
extern const struct plumb_command plumb_bake_recolor_command;

typedef struct plumb_recolor_params {
    plumb_vec3 colors[PLUMB_MOST_SECTIONS];
    plumb_vec3 kept_color, delta_range;
    float roughness;
    plumb_sampler maps[PLUMB_RECOLOR_MAP_COUNT];
} plumb_recolor_params;

enum {
    PLUMB_RECOLOR_SHARES,
    PLUMB_RECOLOR_OFFSET,
    PLUMB_RECOLOR_CHOSEN,
    PLUMB_RECOLOR_VALUE_COUNT,
};

PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_recolor_kernels);

#endif
