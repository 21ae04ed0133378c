// A shader's code, for *.lanes.c files. Fields are named after Godot's built-ins and mean the same.
//
// A lane's result may depend on its own quad alone. Every lane holds real input: a partial group
// is padded with copies.
#ifndef PLUMBLINE_STAGES_H
#define PLUMBLINE_STAGES_H

#include "plumbline/batch.h"
#include "plumbline/lane_vectors.h"

#define PLUMB_BATCH_GROUPS (PLUMB_BATCH_LANES / PLUMB_LANES)

// One group of vertices, all of one instance.
typedef struct plumb_vertex {
    // Inputs that vertex() may change.
    vec3w vertex, normal, tangent, binormal;
    vec4w color;
    vec2w uv, uv2;
    floatw roughness; // starts at 1; vertex_lighting uses it

    intw vertex_id;
    vec4w custom[4];

    // Each must be written in full under its PLUMB_WRITES flag, and is ignored otherwise.
    vec4w position;
    floatw point_size, z_clip_scale;
    mat4w modelview_matrix, projection_matrix;
    mat3w modelview_normal_matrix;

    vec3w vertex_diffuse, vertex_specular; // the pipeline's own, under vertex_lighting
    vec2w vertex_sun_shares;

    floatw varyings[PLUMB_MAX_VARYINGS];
} plumb_vertex;

// What fragment() says of the surface. A field holds Godot's default until the material first
// writes it, and is not reset between that material's batches: write it always, or never.
typedef struct plumb_surface {
    vec3w albedo;
    floatw alpha, metallic, roughness, specular;
    vec3w emission;
    floatw ao, ao_light_affect;
    vec3w normal_map;
    floatw normal_map_depth;
    floatw alpha_scissor_threshold, alpha_hash_scale, alpha_antialiasing_edge, premul_alpha_factor;
    vec2w alpha_texture_coordinate;
    floatw rim, rim_tint, clearcoat, clearcoat_roughness, anisotropy;
    vec2w anisotropy_flow;
    vec3w backlight, bent_normal_map;
    vec4w fog, radiance, irradiance;
    // These have no default: write them in full under their PLUMB_WRITES flags.
    vec3w light_vertex;
    floatw depth;
} plumb_surface;

// One group of quads, all of one material.
typedef struct plumb_fragment {
    maskw covered; // the other lanes are helpers, which only feed derivatives
    maskw front_facing;
    vec3w vertex, view;
    // fragment() may change these. Back faces arrive with `normal` already negated.
    vec3w normal, tangent, binormal;
    vec2w uv, uv2;
    vec4w color;
    vec4w fragcoord;
    vec2w point_coord;
    vec3w vertex_diffuse, vertex_specular; // the sums made under vertex_lighting
    vec2w vertex_sun_shares; // the first directional light's share of each, if it has a shadow

    maskw discarded; // starts clear; needs PLUMB_WRITES_DISCARD
    plumb_surface surface;
    vec4w value;      // see PLUMB_NOTE
    intw value_place; // 0 in the lanes that have no value, else a PLUMB_PLACE
    vec4w result;     // the linear colour and alpha, written by the lighting model
    // Only in a batch with decals: the normal that is lit, and how much they hide together.
    vec3w decal_normal;
    floatw decal_cover;

    floatw varyings[PLUMB_MAX_VARYINGS];
} plumb_fragment;

// One light on one group of fragments. light() finds the rest in the plumb_fragment.
typedef struct plumb_light_sample {
    maskw active; // lanes that the light reaches; the sums of the others must stay as they are
    vec3w normal; // final: mapped and of unit length
    floatw roughness;
    vec3w light;
    floatw attenuation;
    vec3w diffuse_light, specular_light; // running sums
} plumb_light_sample;

typedef struct plumb_light_source {
    plumb_vec3 light_color; // with pi
    float specular_amount;
    bool light_is_directional;
} plumb_light_source;

// Each function handles batch->count groups, and may be NULL. `fragment` runs on a batch before
// any `light`, which runs only under PLUMB_WRITES_LIGHT. A canvas_item shader uses the same
// stages: it is given a full-frame quad with VERTEX in pixels, writes `position`, and gives its
// COLOR as an unshaded albedo and alpha.
typedef struct plumb_shader_kernels {
    plumb_status (*vertex)(const plumb_batch *batch, plumb_vertex *vertices);
    plumb_status (*fragment)(const plumb_batch *batch, plumb_fragment *fragments);
    plumb_status (*light)(const plumb_batch *batch, const plumb_light_source *source,
                          plumb_fragment *fragments, plumb_light_sample *samples);
} plumb_shader_kernels;

// Offers the components of the value at `index` in the shader's table to whoever views it.
#define PLUMB_NOTE(batch, fragment, index, ...)                                                    \
    do {                                                                                           \
        if ((batch)->watched == (index)) {                                                         \
            (fragment)->value = (vec4w){.x = __VA_ARGS__};                                         \
            (fragment)->value_place = splat_intw(PLUMB_NO_PLACE);                                  \
        }                                                                                          \
    } while (0)

// The lighting model, shared by all shaders.
typedef struct plumb_model_kernels {
    // Sets the surfaces of `count` groups to their defaults.
    void (*reset)(plumb_fragment *fragments, int count);
    // After fragment(): alpha tests (which add to `discarded`), normal mapping, lights and fog.
    // Writes `result`, and leaves `surface` as it is. An unshaded surface with no alpha test, fog
    // or premultiplying may be shown as its albedo and alpha, without this call.
    plumb_status (*shade)(const plumb_batch *batch, plumb_fragment *fragments);
    // The part of `shade` that a depth or normal pass needs: the alpha tests and result.w, with
    // result.xyz as hint_normal_roughness_texture holds it and value.x as that texture's alpha.
    void (*describe)(const plumb_batch *batch, plumb_fragment *fragments);
    // Under vertex_lighting: the light sums of one group of vertices, given in view space with
    // their normals not yet normalised.
    void (*light_vertices)(const plumb_batch *batch, const plumb_vertex *vertices, vec3w *diffuse,
                           vec3w *specular, vec2w *sun_shares);
    // The environment's backdrop at the pixel centres of `count` groups.
    void (*backdrop)(const plumb_view *view, const vec2w *fragcoords, vec3w *colors, int count);
    // Applies exposure and the curve, in place, to `count` groups of linear colours.
    void (*tonemap)(const plumb_environment *environment, vec3w *colors, int count);
    // Between fragment() and `shade` or `describe`, if the batch has decals: lays them on
    // `surface`.
    void (*decals)(const plumb_batch *batch, plumb_fragment *fragments);
} plumb_model_kernels;

#endif
