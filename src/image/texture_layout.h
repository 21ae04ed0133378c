// How a texture lies in memory: levels in order, each level's layers in order, each layer row by
// row inside a border of one texel. The border holds the texels beyond the edge (those of the
// opposite edge, or of a cube's next face), so any 2x2 patch is two runs of two texels.
#ifndef PLUMB_IMAGE_TEXTURE_LAYOUT_H
#define PLUMB_IMAGE_TEXTURE_LAYOUT_H

#include "image/pixel_bytes.h"
#include "plumbline/texture.h"

#include <stdint.h>
#include <string.h>

enum {
    MAX_TEXTURE_LEVELS = 15,
    CELL_LEVELS = 5,
    // Unless the texture is of floats, a channel is an int16_t: linear light in 0 to 65535, less
    // this, since CPUs multiply signed 16-bit pairs in one step.
    TEXEL_BIAS = 32768,
    // Positions snap to 1/4096 texel: far finer than a GPU's 1/256, yet coarse enough that a
    // texel's centre, rounded to a float, still reads that texel alone.
    SUBTEXEL_BITS = 12,
    SUBTEXELS = 1 << SUBTEXEL_BITS,
};

_Static_assert(PLUMB_MAX_IMAGE_SIZE >> (MAX_TEXTURE_LEVELS - 1) == 1, "levels for any image");

// Four words, so that one load fetches them.
typedef struct texture_level {
    float width_subtexels, height_subtexels;
    int32_t pitch; // texels in a row, with the border
    int32_t first; // the index of the first layer's top left border texel
} texture_level;

struct plumb_texture {
    plumb_texture_kind kind;
    bool is_float;
    bool from_bytes, from_srgb; // what its images were
    plumb_texture_size size;
    plumb_texture_rect picture;
    // The last level is listed twice, so that every level has a next one.
    texture_level levels[MAX_TEXTURE_LEVELS + 1];
    void *texels;
};

// atlas_cell.c: the picture inside its border. On PLUMB_OK the caller owns *out.
plumb_status plumb_texture_pad_cell(const plumb_image *picture, plumb_image **out,
                                    plumb_error *err);

// Its next level, as a GPU draws it: a mean that lies half-way goes to the even number.
bool plumb_texture_halve_cell(const plumb_image *from, plumb_image *half);

static inline bool texture_is_flat(const plumb_texture *texture)
{
    return texture->kind == PLUMB_TEXTURE_2D || texture->kind == PLUMB_TEXTURE_ARRAY;
}

static inline bool texture_is_cube(const plumb_texture *texture)
{
    return texture->kind == PLUMB_TEXTURE_CUBE || texture->kind == PLUMB_TEXTURE_CUBE_ARRAY;
}

static inline size_t texture_texel_bytes(const plumb_texture *texture)
{
    return 4 * (texture->is_float ? sizeof(float) : sizeof(int16_t));
}

static inline int texture_side_at(int side, int level)
{
    return side >> level > 1 ? side >> level : 1;
}

static inline plumb_texture_size texture_size_at(const plumb_texture *texture, int level)
{
    const plumb_texture_size size = texture->size;
    const int depth_level = texture->kind == PLUMB_TEXTURE_3D ? level : 0;
    return (plumb_texture_size){texture_side_at(size.width, level),
                                texture_side_at(size.height, level),
                                texture_side_at(size.layers, depth_level), size.levels - level};
}

// x and y start at -1, in the border.
static inline void *texture_texel(const plumb_texture *texture, int level, int layer, int x, int y)
{
    const texture_level *place = &texture->levels[level];
    const int row = layer * (texture_side_at(texture->size.height, level) + 2) + y + 1;
    const int index = place->first + row * place->pitch + x + 1;
    return (char *)texture->texels + (size_t)index * texture_texel_bytes(texture);
}

static inline size_t texture_source_row_bytes(const plumb_image *image)
{
    return (size_t)image->width * plumb_pixel_bytes(image->format);
}

static inline void *texture_source_row(const plumb_image *image, int y)
{
    return (char *)image->pixels + (size_t)y * texture_source_row_bytes(image);
}

// What each value of an 8- or 16-bit colour channel is stored as. The caller frees it.
int16_t *plumb_texture_colour_table(plumb_pixel_format format, bool srgb);

// Fills the borders of a level whose texels are in place.
void plumb_texture_fill_borders(plumb_texture *texture, int level);

// Writes the next level of `front` to `half`, whose size and pixels the caller has set. `back` is
// the next slice of a 3D texture, or `front` again.
void plumb_texture_halve(const plumb_image *front, const plumb_image *back, plumb_image *half);

// Spreads a texel's bytes over 16-bit fields, so that one addition sums all four channels.
static inline uint64_t spread_bytes(const void *row, int x)
{
    uint32_t texel;
    memcpy(&texel, (const uint8_t *)row + 4 * x, sizeof texel);
    return (texel | (uint64_t)texel << 24) & 0x00ff00ff00ff00ffU;
}

// The reverse, from the low byte of each field.
static inline void store_spread_bytes(uint8_t *to, uint64_t fields)
{
    const uint64_t bytes = fields & 0x00ff00ff00ff00ffU;
    const uint32_t texel = (uint32_t)(bytes | bytes >> 24);
    memcpy(to, &texel, sizeof texel);
}

#endif
