// What the parts of the standard material share.
#ifndef PLUMB_REF_STANDARD_MATERIAL_H
#define PLUMB_REF_STANDARD_MATERIAL_H

#include "plumbline/maths.h"
#include "plumbline/shader.h"

typedef enum standard_map_index {
    MAP_ALBEDO,
    MAP_METALLIC,
    MAP_ROUGHNESS,
    MAP_EMISSION,
    MAP_NORMAL,
    MAP_AO,
    MAP_COUNT,
} standard_map_index;

// The choices are numbered as in Godot.
enum {
    TRANSPARENCY_OPAQUE,
    TRANSPARENCY_BLEND,
    TRANSPARENCY_SCISSOR,
    TRANSPARENCY_DEPTH_PRE_PASS = 4,
};

enum {
    CHANNEL_RED,
    CHANNEL_GREEN,
    CHANNEL_BLUE,
    CHANNEL_ALPHA,
    CHANNEL_GRAYSCALE,
};

enum {
    EMISSION_ADD,
    EMISSION_MULTIPLY,
};

enum {
    FILTER_NEAREST,
    FILTER_LINEAR,
    FILTER_NEAREST_MIPMAP,
    FILTER_LINEAR_MIPMAP,
    FILTER_NEAREST_MIPMAP_ANISOTROPIC,
    FILTER_LINEAR_MIPMAP_ANISOTROPIC,
};

enum {
    DIFFUSE_BURLEY,
    DIFFUSE_LAMBERT,
    DIFFUSE_LAMBERT_WRAP,
    DIFFUSE_TOON,
};

enum {
    VALUE_ALBEDO,
    VALUE_ALPHA,
    VALUE_METALLIC,
    VALUE_ROUGHNESS,
    VALUE_EMISSION,
    VALUE_NORMAL_MAP,
    VALUE_AO,
    VALUE_UV,
};

typedef struct standard_map {
    plumb_sampler texture;
    int32_t on_uv2;
    plumb_mat3 uv_transform;
    int32_t channel; // of the scalar maps
} standard_map;

typedef struct standard_params {
    plumb_vec4 albedo;
    float metallic, roughness, specular;
    plumb_vec3 emission;
    float emission_energy;
    int32_t emission_operator;
    float normal_scale, ao_strength, ao_light_affect, alpha_scissor_threshold, point_size;
    plumb_vec2 uv1_scale, uv1_offset, uv2_scale, uv2_offset;
    standard_map maps[MAP_COUNT];

    // These choose the original's macros.
    int32_t unshaded, transparency, cull, blend_mode, diffuse_mode, specular_mode, depth_draw_mode;
    int32_t no_depth_test, disable_ambient_light, disable_fog;
    int32_t vertex_color_use_as_albedo, use_point_size;
    int32_t flip_normal, texture_filter, texture_repeat;
} standard_params;

// How fragment() gets one map's texels.
typedef struct standard_lookup {
    bool used;
    bool transformed;
    // The first map with the same texels: glTF packs occlusion, roughness and metalness together.
    standard_map_index source;
    plumb_sampler sampler;
} standard_lookup;

// The prepared data: all that is decided once for a material.
typedef struct standard_plan {
    standard_lookup lookups[MAP_COUNT];
    bool scales_uv1, scales_uv2;
} standard_plan;

plumb_status plumb_standard_prepare(const plumb_shader *shader, const void *block, int watched,
                                    plumb_prepared *out, plumb_error *err);

void plumb_standard_macros(const void *block, char *out, size_t size);

#endif
