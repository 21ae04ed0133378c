// The ports of building.gdshader and building_cut.gdshader.
#ifndef PLUMB_REF_BUILDING_H
#define PLUMB_REF_BUILDING_H

#include "building/roles.h"
#include "plumbline/registry.h"

// Adds the shader, its pictures and the shapes that carry roles.
plumb_status plumb_register_building(plumb_registry *registry, plumb_error *err);

// The second is the first with holes.
extern const plumb_shader plumb_building_shader, plumb_building_cut_shader;

typedef struct plumb_building_params {
    float wear, dampness;
    float wear_mid, wear_spread, wear_soft, wear_crevice_weight;
    float wear_declining, wear_decayed, declining_stain;
    int32_t seed, room, cover, debug_view;
    int32_t inside_mask, cover_layout, shift_patterns;
    float facade_spread;
    plumb_vec2 role_pictures[PLUMB_ROLE_COUNT];
    plumb_vec3 role_paints[PLUMB_ROLE_COUNT];
    plumb_sampler patterns;
} plumb_building_params;

enum {
    PLUMB_BUILDING_ROLE,
    PLUMB_BUILDING_CREVICE,
    PLUMB_BUILDING_BLOTCH,
    PLUMB_BUILDING_THRESHOLD,
    PLUMB_BUILDING_WORN,
    PLUMB_BUILDING_DAMP,
    PLUMB_BUILDING_PATTERN_UV,
    PLUMB_BUILDING_SHADE,
    PLUMB_BUILDING_ALBEDO,
    PLUMB_BUILDING_ROLE_COLOR,
    PLUMB_BUILDING_HOLE, // building_cut alone has it
    PLUMB_BUILDING_VALUE_COUNT,
};

// Where each varying starts.
enum {
    PLUMB_BUILDING_NOISE_POSITION = 0,
    PLUMB_BUILDING_PIECE_POSITION = 3,
    PLUMB_BUILDING_CORNER_ROLE = 6,
    PLUMB_BUILDING_SMOOTH_VARYINGS = 7,
    PLUMB_BUILDING_FACE_ROLE = 7,
    PLUMB_BUILDING_AXIS = 8,
    PLUMB_BUILDING_FLAT_VARYINGS = 2,
    PLUMB_BUILDING_HOLES = 9, // building_cut alone has them
    PLUMB_BUILDING_HOLE_VARYINGS = 12,
};

enum {
    PLUMB_BUILDING_MASK_VIEW = 4,
    PLUMB_NOISE_CELLS = 5, // along each side of the tile
};

// These two hold all that the original works out from the uniforms and the role alone.
typedef struct plumb_role_picture {
    float layer, tiles_per_metre, damp, unused;
} plumb_role_picture;

typedef struct plumb_role_paint {
    plumb_vec4 clean, stained;
} plumb_role_paint;

// The noise on a cell's near face, with x changing fastest, and how much more the far face has.
typedef struct plumb_noise_cell {
    float near[4], to_far[4];
} plumb_noise_cell;

typedef struct plumb_building_data {
    plumb_vec3 seed_offset;
    plumb_role_picture pictures[PLUMB_ROLE_COUNT];
    plumb_role_paint paints[PLUMB_ROLE_COUNT];
    plumb_noise_cell cells[PLUMB_NOISE_CELLS * PLUMB_NOISE_CELLS * PLUMB_NOISE_CELLS];
} plumb_building_data;

PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_building_kernels);
PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_building_cut_kernels);

#endif
