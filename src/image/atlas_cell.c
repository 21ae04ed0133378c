// A picture as Godot's atlas of decals holds it.
#include "image/atlas_cell.h"

#include "base/float_mode.h"
#include "image/texture_layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int cell_side(int side)
{
    return ((side + PLUMB_CELL_BORDER - 1) / PLUMB_CELL_BORDER + 2) * PLUMB_CELL_BORDER;
}

static uint8_t byte_of(const void *row, plumb_pixel_format format, int channel)
{
    const float value = format == PLUMB_RGBA16
                            ? (float)((const uint16_t *)row)[channel] / UINT16_MAX
                            : ((const float *)row)[channel];
    return value >= 1 ? UINT8_MAX : value > 0 ? (uint8_t)floorf(value * UINT8_MAX + 0.5f) : 0;
}

plumb_status plumb_texture_pad_cell(const plumb_image *picture, plumb_image **out, plumb_error *err)
{
    const int most = PLUMB_MAX_IMAGE_SIZE - 2 * PLUMB_CELL_BORDER;
    if (picture->width > most || picture->height > most) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT,
                          "a decal's picture of %dx%d is past the limit of %d on each side",
                          picture->width, picture->height, most);
    }
    PLUMB_TRY(plumb_image_create(cell_side(picture->width), cell_side(picture->height), PLUMB_RGBA8,
                                 out, err));
    const size_t pitch = 4 * (size_t)(*out)->width;
    memset((*out)->pixels, 0, pitch * (size_t)(*out)->height);
    uint8_t *to = (uint8_t *)(*out)->pixels + PLUMB_CELL_BORDER * (pitch + 4);
    for (int y = 0; y < picture->height; y++, to += pitch) {
        const void *row = texture_source_row(picture, y);
        if (picture->format == PLUMB_RGBA8) {
            memcpy(to, row, 4 * (size_t)picture->width);
            continue;
        }
        for (int channel = 0; channel < 4 * picture->width; channel++) {
            to[channel] = byte_of(row, picture->format, channel);
        }
    }
    return PLUMB_OK;
}

#define ONES UINT64_C(0x0001000100010001)

typedef enum tie {
    TIE_DOWN,
    TIE_UP,
    TIE_TO_EVEN,
} tie;

static inline bool halve(const plumb_image *from, tie rule, plumb_image *half)
{
    uint8_t *to = half->pixels;
    for (int y = 0; y < half->height; y++) {
        const uint8_t *above = texture_source_row(from, 2 * y);
        const uint8_t *below = texture_source_row(from, 2 * y + 1);
        for (int x = 0; x < half->width; x++, to += 4) {
            const uint64_t sum = spread_bytes(above, 2 * x) + spread_bytes(above, 2 * x + 1) +
                                 spread_bytes(below, 2 * x) + spread_bytes(below, 2 * x + 1);
            const uint64_t goes_up =
                rule == TIE_TO_EVEN ? sum >> 2 & ONES : (rule == TIE_UP) * ONES;
            store_spread_bytes(to, (sum + ONES + goes_up) >> 2);
        }
    }
    return true;
}

bool plumb_texture_halve_cell(const plumb_image *from, plumb_image *half)
{
    return halve(from, TIE_TO_EVEN, half);
}

static bool halve_up(const plumb_image *from, plumb_image *half)
{
    return halve(from, TIE_UP, half);
}

static bool halve_down(const plumb_image *from, plumb_image *half)
{
    return halve(from, TIE_DOWN, half);
}

// The table of colours rises with every byte.
static uint8_t byte_stored_as(const int16_t *colours, int16_t stored)
{
    int byte = 0;
    for (int step = 128; step > 0; step /= 2) {
        byte += colours[byte + step] <= stored ? step : 0;
    }
    return (uint8_t)byte;
}

static void read_back(const plumb_texture *cell, const int16_t *colours, plumb_image *image)
{
    uint8_t *to = image->pixels;
    for (int y = 0; y < image->height; y++) {
        const int16_t *from = texture_texel(cell, 0, 0, 0, y);
        for (int i = 0; i < 4 * image->width; i++) {
            *to++ = i % 4 == 3 ? (uint8_t)((from[i] + TEXEL_BIAS) / 257)
                               : byte_stored_as(colours, from[i]);
        }
    }
}

plumb_status plumb_texture_break_ties(const plumb_texture *cell, bool up, plumb_texture **out,
                                      plumb_error *err)
{
    plumb_image *image = NULL;
    PLUMB_TRY(plumb_image_create(cell->size.width, cell->size.height, PLUMB_RGBA8, &image, err));
    const fenv_t callers_mode = plumb_float_mode_enter();
    int16_t *colours = plumb_texture_colour_table(PLUMB_RGBA8, cell->from_srgb);
    plumb_float_mode_leave(&callers_mode);
    plumb_status status = colours ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
    if (colours) {
        read_back(cell, colours, image);
        const plumb_texture_options options = {
            .srgb = cell->from_srgb, .halve = up ? halve_up : halve_down, .atlas_cell = true};
        status = plumb_texture_create_as_is(&(const plumb_image *){image}, 1, &options, out, err);
    }
    if (status == PLUMB_OK) {
        (*out)->picture = cell->picture;
    }
    free(colours);
    plumb_image_destroy(image);
    return status;
}

plumb_texture_rect plumb_texture_get_picture(const plumb_texture *texture)
{
    return texture->picture;
}
