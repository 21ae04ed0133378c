#include "image/texture_export.h"

#include "base/float_mode.h"
#include "image/texture_layout.h"

#include <stdlib.h>
#include <string.h>

static uint64_t digest_row(uint64_t digest, const char *row, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += sizeof digest) {
        uint64_t word;
        memcpy(&word, row + at, sizeof word);
        digest = (digest ^ word) * 0x9e3779b97f4a7c15U;
        digest ^= digest >> 29;
    }
    return digest;
}

// Rows are counted through all of a level's layers.
static const void *row_of(const plumb_texture *texture, int level, int row)
{
    const int height = texture_side_at(texture->size.height, level);
    return texture_texel(texture, level, row / height, 0, row % height);
}

static plumb_pixel_format format_of(const plumb_texture *texture)
{
    if (texture->is_float) {
        return PLUMB_RGBA_FLOAT;
    }
    return texture->from_bytes ? PLUMB_RGBA8 : PLUMB_RGBA16;
}

plumb_texture_summary plumb_texture_summarize(const plumb_texture *texture)
{
    plumb_texture_summary summary = {.digest = 1,
                                     .size = texture->size,
                                     .kind = texture->kind,
                                     .format = format_of(texture),
                                     .srgb = texture->from_bytes && texture->from_srgb};
    for (int level = 0; level < texture->size.levels; level++) {
        const plumb_texture_size size = texture_size_at(texture, level);
        for (int row = 0; row < size.height * size.layers; row++) {
            summary.digest = digest_row(summary.digest, row_of(texture, level, row),
                                        size.width * texture_texel_bytes(texture));
        }
    }
    return summary;
}

// The byte that each stored colour was made from; no two bytes share one. The caller frees it.
static uint8_t *create_byte_table(bool srgb)
{
    const fenv_t callers_mode = plumb_float_mode_enter();
    int16_t *colours = plumb_texture_colour_table(PLUMB_RGBA8, srgb);
    plumb_float_mode_leave(&callers_mode);
    uint8_t *bytes = colours ? calloc(UINT16_MAX + 1, 1) : NULL;
    for (int i = 0; bytes && i <= UINT8_MAX; i++) {
        bytes[colours[i] + TEXEL_BIAS] = (uint8_t)i;
    }
    free(colours);
    return bytes;
}

static void export_row(const int16_t *from, const uint8_t *bytes, const plumb_image *image, int row)
{
    void *to = texture_source_row(image, row);
    if (image->format == PLUMB_RGBA_FLOAT) {
        memcpy(to, from, texture_source_row_bytes(image));
        return;
    }
    for (int i = 0; i < 4 * image->width; i++) {
        const int linear = from[i] + TEXEL_BIAS;
        if (image->format == PLUMB_RGBA16) {
            ((uint16_t *)to)[i] = (uint16_t)linear;
        } else {
            ((uint8_t *)to)[i] = i % 4 == 3 ? (uint8_t)(linear >> 8) : bytes[linear];
        }
    }
}

void *plumb_texture_export_level(const plumb_texture *texture, int level,
                                 plumb_texture_size *out_size)
{
    *out_size = texture_size_at(texture, level);
    plumb_image all = {out_size->width, out_size->height * out_size->layers, format_of(texture), 0};
    uint8_t *bytes = create_byte_table(texture->from_srgb);
    all.pixels = bytes ? malloc(texture_source_row_bytes(&all) * (size_t)all.height) : NULL;
    for (int row = 0; all.pixels && row < all.height; row++) {
        export_row(row_of(texture, level, row), bytes, &all, row);
    }
    free(bytes);
    return all.pixels;
}
