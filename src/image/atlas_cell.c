// A picture as Godot's atlas of decals holds it.
#include "image/texture_layout.h"

#include <math.h>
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

bool plumb_texture_halve_cell(const plumb_image *from, plumb_image *half)
{
    uint8_t *to = half->pixels;
    for (int y = 0; y < half->height; y++) {
        const uint8_t *above = texture_source_row(from, 2 * y);
        const uint8_t *below = texture_source_row(from, 2 * y + 1);
        for (int x = 0; x < half->width; x++, above += 8, below += 8) {
            for (int i = 0; i < 4; i++) {
                const int sum = above[i] + above[4 + i] + below[i] + below[4 + i];
                *to++ = (uint8_t)((sum + 1 + (sum >> 2 & 1)) >> 2);
            }
        }
    }
    return true;
}

plumb_texture_rect plumb_texture_get_picture(const plumb_texture *texture)
{
    return texture->picture;
}
