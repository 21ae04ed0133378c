// The port of scorch.gdshader.
#ifndef PLUMB_REF_DECAL_SCORCH_H
#define PLUMB_REF_DECAL_SCORCH_H

#include "plumbline/maths.h"
#include "plumbline/shader.h"

extern const plumb_shader plumb_scorch_shader;

typedef struct plumb_scorch_params {
    float seed;
    plumb_vec3 soot_color, singe_color;
    float smudge_strength, core_radius, rim_start;
    plumb_sampler random_texture, smudge_texture, noise_texture;
} plumb_scorch_params;

// What a smudge makes of the seed. A thread's scratch space holds one for each.
typedef struct plumb_scorch_smudge {
    plumb_vec3 random;
    float cosine, sine; // of its turn
} plumb_scorch_smudge;

#define PLUMB_SCORCH_SMUDGE_COUNT 3

enum {
    PLUMB_SCORCH_FIRST,
    PLUMB_SCORCH_SMUDGES,
    PLUMB_SCORCH_BLOBS,
    PLUMB_SCORCH_RIM,
    PLUMB_SCORCH_SCORCH,
    PLUMB_SCORCH_VALUE_COUNT,
};

PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_scorch_kernels);

#endif
