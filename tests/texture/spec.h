// Vulkan's sampling rules and Godot's mipmaps, stated plainly in double precision. Cubes are left
// to tests of their own.
#ifndef PLUMB_TESTS_TEXTURE_SPEC_H
#define PLUMB_TESTS_TEXTURE_SPEC_H

#include "plumbline/texture.h"

enum {
    SPEC_MAX_SIDE = 20,
    SPEC_MAX_LAYERS = 6,
    SPEC_MAX_VALUES = 4 * SPEC_MAX_SIDE * SPEC_MAX_SIDE * SPEC_MAX_LAYERS,
};

typedef struct spec_level {
    int size[3];
    double stored[SPEC_MAX_VALUES];
} spec_level;

typedef struct spec_texture {
    plumb_texture_options options;
    plumb_pixel_format format;
    int level_count;
    spec_level levels[5];
} spec_texture;

// Makes the other levels from the first.
void spec_build_levels(spec_texture *texture);

// One decoded channel; indices wrap.
double spec_texel(const spec_texture *texture, const plumb_sampler_state *state, int level,
                  const int at[3], int channel);

double spec_sample_lod(const spec_texture *texture, const plumb_sampler_state *state,
                       const double at[3], double lod, int channel);

double spec_sample_grad(const spec_texture *texture, const plumb_sampler_state *state,
                        const double at[3], const double steps[2][3], double bias, int channel);

#endif
