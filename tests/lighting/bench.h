// Runs the lighting model on single points, with no rasterizer.
#ifndef PLUMB_TESTS_LIGHTING_BENCH_H
#define PLUMB_TESTS_LIGHTING_BENCH_H

#include "plumbline/batch.h"

// A fragment as fragment() leaves it. Points are taken four at a time, as quads.
typedef struct point {
    plumb_vec3 vertex, normal, tangent, binormal;
    plumb_vec3 albedo, emission, normal_map, bent_normal_map, backlight, light_vertex;
    plumb_vec4 fog, radiance, irradiance;
    plumb_vec2 anisotropy_flow, alpha_texture_coordinate;
    float alpha, metallic, roughness, specular, ao, ao_light_affect, normal_map_depth;
    float alpha_scissor_threshold, alpha_hash_scale, alpha_antialiasing_edge, premul_alpha_factor;
    float rim, rim_tint, clearcoat, clearcoat_roughness, anisotropy;
} point;

typedef struct outcome {
    plumb_vec3 color;
    float alpha;
    float roughness; // from `describe`
    bool discarded;
} outcome;

enum {
    MAX_BENCH_LIGHTS = 4
};

// Under PLUMB_WRITES_LIGHT, the bench's light() adds LIGHT_COLOR * ATTENUATION to DIFFUSE_LIGHT,
// adds LIGHT * SPECULAR_AMOUNT to SPECULAR_LIGHT and halves ALPHA. Under vertex_lighting, each
// point is its own vertex.
typedef struct setup {
    plumb_render_state state;
    plumb_vec3 ambient;
    plumb_light lights[MAX_BENCH_LIGHTS];
    int light_count;
    bool describe; // in place of `shade`
    bool skips_discarded;
} setup;

typedef struct bench {
    void (*run)(const setup *with, const point *points, int count, outcome *outcomes);
    plumb_vec3 (*tonemap)(const plumb_environment *environment, plumb_vec3 color);
} bench;

const bench *bench_for(plumb_isa isa);

// Godot's defaults, at (0, 0, -2) and facing the camera.
point plain_point(void);

// The outcome on a flat quad of such points.
outcome shade_point(const setup *with, const point *at);

#endif
