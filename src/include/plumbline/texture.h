// Textures: images made ready for sampling. A texture never changes, so threads may share it.
#ifndef PLUMBLINE_TEXTURE_H
#define PLUMBLINE_TEXTURE_H

#include "plumbline/image.h"

#include <stdbool.h>

typedef struct plumb_texture plumb_texture;

typedef enum plumb_texture_kind {
    PLUMB_TEXTURE_2D,
    PLUMB_TEXTURE_ARRAY,
    PLUMB_TEXTURE_3D,
    PLUMB_TEXTURE_CUBE,       // six layers: +X, -X, +Y, -Y, +Z, -Z
    PLUMB_TEXTURE_CUBE_ARRAY, // six layers for each cube
} plumb_texture_kind;

typedef struct plumb_texture_options {
    plumb_texture_kind kind;
    bool srgb;    // decode each texel's colour before filtering; float images are linear already
    bool mipmaps; // made as Godot makes them, by averaging the stored values
    // Optional, in place of that average: fills `half`, a layer of the next level. Returns false if
    // memory runs out.
    bool (*halve)(const plumb_image *from, plumb_image *half);
    // Hold one 2D image as Godot's atlas of decals does: in 8 bits, with five levels, and inside a
    // border of transparent black.
    bool atlas_cell;
} plumb_texture_options;

// The most texels in a texture, counting its layers and levels and a border around each.
#define PLUMB_MAX_TEXELS (1 << 29)

// Copies `layer_count` images of one size and format. On PLUMB_OK the caller owns *out;
// otherwise it is NULL.
plumb_status plumb_texture_create(const plumb_image *const *layers, int layer_count,
                                  const plumb_texture_options *options, plumb_texture **out,
                                  plumb_error *err);

// Accepts NULL.
void plumb_texture_destroy(plumb_texture *texture);

typedef struct plumb_texture_size {
    int width, height, layers, levels;
} plumb_texture_size;

// The size of the first level.
plumb_texture_size plumb_texture_get_size(const plumb_texture *texture);

// The border of an `atlas_cell` is at least this many texels wide, and its sides are multiples.
#define PLUMB_CELL_BORDER 16

typedef struct plumb_texture_rect {
    float u, v, width, height;
} plumb_texture_rect;

// Where its image lies: all over it, unless it is an `atlas_cell`.
plumb_texture_rect plumb_texture_get_picture(const plumb_texture *texture);

typedef enum plumb_filter {
    PLUMB_FILTER_LINEAR,
    PLUMB_FILTER_NEAREST,
} plumb_filter;

typedef enum plumb_mip_filter {
    PLUMB_MIP_LINEAR,
    PLUMB_MIP_NEAREST,
    PLUMB_MIP_NONE,
} plumb_mip_filter;

typedef enum plumb_wrap {
    PLUMB_WRAP_REPEAT,
    PLUMB_WRAP_CLAMP,
    PLUMB_WRAP_MIRROR,
} plumb_wrap;

// Zeroed, this is Godot's default for a spatial shader: trilinear and repeating.
typedef struct plumb_sampler_state {
    plumb_filter magnify, minify;
    plumb_mip_filter mip;
    plumb_wrap wrap[3];
    int anisotropy; // the most taps, up to 16; 0 and 1 are isotropic
} plumb_sampler_state;

// What a shader's texture parameter holds; sampling.h reads it.
typedef struct plumb_sampler {
    const plumb_texture *texture;
    plumb_sampler_state state;
} plumb_sampler;

#endif
