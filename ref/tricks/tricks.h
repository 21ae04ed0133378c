// The ports of detail.gdshader, detail_multi.gdshader, faceted.gdshader and helper_card.gdshader.
#ifndef PLUMB_REF_TRICKS_H
#define PLUMB_REF_TRICKS_H

#include "plumbline/registry.h"

// Adds the shaders, their pictures and the `bake` commands.
plumb_status plumb_register_tricks(plumb_registry *registry, plumb_error *err);
plumb_status plumb_register_trick_pictures(plumb_registry *registry, plumb_error *err);
plumb_status plumb_register_trick_commands(plumb_registry *registry, plumb_error *err);

// One block serves the three surfaces; each shader names the fields that it uses.
typedef struct plumb_trick_params {
    plumb_vec3 albedo;
    plumb_sampler albedo_texture;
    float roughness;
    plumb_sampler map; // the atlas of details, or the facets' cells
    plumb_vec2 tiling;
    float strength;
    int32_t indices[3];
    plumb_sampler mask;
} plumb_trick_params;

typedef struct plumb_helper_card_params {
    float sweep_period, range_low, range_high, grid_spacing;
    plumb_sampler atlas;
    int32_t atlas_index;
} plumb_helper_card_params;

enum {
    PLUMB_DETAIL_BASE,
    PLUMB_DETAIL_DETAIL,
};

enum {
    PLUMB_MULTI_BASE,
    PLUMB_MULTI_MASK,
    PLUMB_MULTI_CHOICE,
    PLUMB_MULTI_DETAIL,
};

enum {
    PLUMB_FACETED_CENTER,
    PLUMB_FACETED_FACETED,
    PLUMB_FACETED_BASE,
};

enum {
    PLUMB_CARD_SWEPT,
    PLUMB_CARD_IN_RANGE,
    PLUMB_CARD_SNAPPED,
    PLUMB_CARD_TILED,
};

PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_detail_kernels);
PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_detail_multi_kernels);
PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_faceted_kernels);
PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_helper_card_kernels);

#endif
