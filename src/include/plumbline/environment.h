// What surrounds a scene: its background, sky, ambient light, fog and tonemapper. Colours are
// linear, with their energy applied. Zeroed, each part is switched off.
#ifndef PLUMBLINE_ENVIRONMENT_H
#define PLUMBLINE_ENVIRONMENT_H

#include "plumbline/maths.h"
#include "plumbline/texture.h"

typedef enum plumb_tonemap {
    PLUMB_TONEMAP_LINEAR,
    PLUMB_TONEMAP_REINHARD,
    PLUMB_TONEMAP_FILMIC,
    PLUMB_TONEMAP_ACES,
    PLUMB_TONEMAP_AGX,
} plumb_tonemap;

typedef enum plumb_fog_mode {
    PLUMB_FOG_NONE,
    PLUMB_FOG_EXPONENTIAL,
    PLUMB_FOG_DEPTH,
} plumb_fog_mode;

// Named after the fog properties of Godot's Environment.
typedef struct plumb_fog {
    plumb_fog_mode mode;
    plumb_vec3 color;
    float density, sun_scatter, aerial_perspective, sky_affect;
    float height, height_density;
    float depth_curve, depth_begin, depth_end; // the end lies beyond the beginning
    float near, far;                           // the camera's
} plumb_fog;

typedef enum plumb_sky_kind {
    PLUMB_SKY_FLAT, // `top` in every direction
    PLUMB_SKY_PROCEDURAL,
    PLUMB_SKY_PANORAMA,
} plumb_sky_kind;

#define PLUMB_MAX_SUNS 4

// A directional light as a sky sees it. As in Godot, it turns with the sky.
typedef struct plumb_sun {
    plumb_vec3 towards; // of unit length
    plumb_vec3 color;   // without pi
} plumb_sun;

// The light from each direction, in the sky's own space.
typedef struct plumb_sky {
    plumb_sampler image; // the panorama, or a procedural sky's cover; its texture may be NULL
    plumb_sky_kind kind;
    float energy; // multiplies all but the debanding noise
    plumb_vec3 top, horizon, ground_horizon, ground_bottom, cover_color;
    float sky_exponent, ground_exponent, sun_exponent;
    float sun_cosine; // of the angle at which a sun's glow ends
    float debanding;  // the amplitude of the noise
    int sun_count;
    plumb_sun suns[PLUMB_MAX_SUNS];
} plumb_sky;

enum {
    PLUMB_RADIANCE_LAYERS = 8, // layer i is the sky as a roughness of (i / 7)^2 mirrors it
    PLUMB_RADIANCE_LEVELS = 7, // each half as wide as the one before
};

// The share of a radiance map's width that lies outside the octahedron, on each side.
#define PLUMB_RADIANCE_BORDER 0.1f

// A square octahedral map, whose rows follow each other from the texel `first`.
typedef struct plumb_radiance_map {
    int32_t first, size;
} plumb_radiance_map;

// A sky blurred for every roughness. Its layers are baked when shading first reads them, on any
// thread; a reader of `texels` other than the lighting model calls `complete` first.
typedef struct plumb_radiance {
    const plumb_vec4 *texels;
    int32_t texel_count;
    // A blurred layer has no use for the finest levels, and lists its first one in their place.
    plumb_radiance_map maps[PLUMB_RADIANCE_LAYERS][PLUMB_RADIANCE_LEVELS];
    plumb_sky sky; // what it is made of: an address may be used again, but equal skies are alike
    void (*complete)(struct plumb_radiance *radiance);
    // The same maps with none of Godot's work left out, which takes about ten times as long. On
    // PLUMB_OK the caller owns *out.
    plumb_status (*unabridge)(const struct plumb_radiance *radiance, struct plumb_radiance **out,
                              plumb_error *err);
    void (*destroy)(struct plumb_radiance *radiance);
} plumb_radiance;

typedef struct plumb_environment {
    plumb_vec3 background; // the clear colour
    plumb_vec3 ambient;
    plumb_tonemap tonemap;
    float exposure, white;
    float contrast; // of AgX
    plumb_fog fog;

    // Whether `backdrop` is drawn, with fog, where the opaque surfaces leave a depth of 0.
    bool has_backdrop;
    plumb_sky backdrop;
    plumb_vec2 backdrop_extent; // half of the picture's width and height, one unit from the eye
    plumb_mat3 view_to_sky;

    plumb_radiance *radiance; // NULL unless ambient light, reflections or fog read a sky
    float sky_light_energy;   // multiplies it in the first two
    float sky_contribution;   // its share of the ambient light
    bool reflects_sky;
} plumb_environment;

#endif
