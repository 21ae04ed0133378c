// A decal as the lighting model gets it: a picture projected through a box, in view space.
#ifndef PLUMBLINE_DECAL_H
#define PLUMBLINE_DECAL_H

#include "plumbline/maths.h"
#include "plumbline/texture.h"

// What a decal may change.
enum {
    PLUMB_CHANNEL_ALBEDO = 1 << 0,
    PLUMB_CHANNEL_NORMAL = 1 << 1,
    PLUMB_CHANNEL_AO = 1 << 2,
    PLUMB_CHANNEL_ROUGHNESS = 1 << 3,
    PLUMB_CHANNEL_METALLIC = 1 << 4,
    PLUMB_CHANNEL_EMISSION = 1 << 5,
    PLUMB_CHANNELS_ORM = PLUMB_CHANNEL_AO | PLUMB_CHANNEL_ROUGHNESS | PLUMB_CHANNEL_METALLIC,
    PLUMB_ALL_CHANNELS = (1 << 6) - 1,
};

typedef enum plumb_decal_slot {
    PLUMB_DECAL_ALBEDO, // its alpha is the opacity of the next two as well
    PLUMB_DECAL_NORMAL,
    PLUMB_DECAL_ORM,
    PLUMB_DECAL_EMISSION,
    PLUMB_DECAL_SLOTS,
} plumb_decal_slot;

typedef struct plumb_decal {
    // To the box, which runs from 0 to 1 in x and z, the picture's u and v, and from -1 to 1 in y.
    plumb_mat4 to_box;
    plumb_mat3 axes; // the node's, made orthonormal
    plumb_vec3 up;   // its y, of unit length
    // Each is an `atlas_cell`, or NULL if there is none or no channel needs it.
    const plumb_texture *textures[PLUMB_DECAL_SLOTS];
    plumb_vec4 modulate; // linear
    float albedo_mix, emission_energy;
    float upper_fade, lower_fade, normal_fade;
    uint32_t channels, cull_mask;
    const struct plumb_frame_decal *origin; // the pipeline's own
} plumb_decal;

#endif
