// Detail maps, the atlas that holds them, and registered pictures.
#include "tricks/bake.h"

#include <stdlib.h>
#include <string.h>

plumb_status plumb_check_bakeable(const plumb_image *image, plumb_error *err)
{
    return image->format == PLUMB_RGBA_FLOAT
               ? PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                            "an HDR image has no levels to bake; save it with 8 or 16 bits")
               : PLUMB_OK;
}

// ---- Detail maps

// False if every texel is transparent.
static bool find_mean(const plumb_image *image, size_t count, uint32_t *mean)
{
    uint64_t sums[3] = {0}, weight = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t texel = plumb_texel_at(image, i), alpha = texel >> 24;
        weight += alpha;
        sums[0] += (texel & 255) * alpha;
        sums[1] += (texel >> 8 & 255) * alpha;
        sums[2] += (texel >> 16 & 255) * alpha;
    }
    *mean = 0;
    for (int c = 0; c < 3 && weight; c++) {
        *mean |= (uint32_t)((sums[c] + weight / 2) / weight) << 8 * c;
    }
    return weight != 0;
}

static inline uint32_t detail_channel(uint32_t texel, uint32_t mean, int shift, bool *clipped)
{
    const int below_mean = (int)(mean >> shift & 255) - (int)(texel >> shift & 255);
    const int level = PLUMB_MID_GREY + below_mean * (int)(texel >> 24) / 255;
    *clipped |= level < 0 || level > 255;
    return (uint32_t)(level < 0 ? 0 : level > 255 ? 255 : level) << shift;
}

static uint32_t detail_of(uint32_t texel, plumb_detail_facts *facts)
{
    bool clipped = false;
    uint32_t detail = detail_channel(texel, facts->mean, 16, &clipped);
    detail |= detail_channel(texel, facts->mean, 8, &clipped);
    detail |= detail_channel(texel, facts->mean, 0, &clipped);
    facts->clipped += clipped;
    return detail;
}

plumb_status plumb_bake_detail(const plumb_image *image, plumb_image **out,
                               plumb_detail_facts *facts, plumb_error *err)
{
    *out = NULL;
    *facts = (plumb_detail_facts){0};
    PLUMB_TRY(plumb_check_bakeable(image, err));
    const size_t count = (size_t)image->width * (size_t)image->height;
    if (!find_mean(image, count, &facts->mean)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "it is transparent all over, so it has no mean");
    }
    PLUMB_TRY(plumb_image_create(image->width, image->height, PLUMB_RGBA8, out, err));
    for (size_t i = 0; i < count; i++) {
        plumb_set_texel(*out, i, detail_of(plumb_texel_at(image, i), facts));
    }
    return PLUMB_OK;
}

// ---- Atlases

// A cell is 9/8 of its tile, so that cells start on whole texels until a tile is eight wide.
enum {
    CELLS_ACROSS = 4,
    BORDERS_IN_TILE = 16,
    BORDERS_IN_CELL = BORDERS_IN_TILE + 2,
};

plumb_status plumb_atlas_create(int tile_size, plumb_image **out, plumb_error *err)
{
    *out = NULL;
    if (tile_size < PLUMB_LEAST_TILE || tile_size > PLUMB_MOST_TILE ||
        (tile_size & (tile_size - 1))) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "a tile's size is a power of two from %d to %d, not %d", PLUMB_LEAST_TILE,
                          PLUMB_MOST_TILE, tile_size);
    }
    const int size = tile_size / BORDERS_IN_TILE * BORDERS_IN_CELL * CELLS_ACROSS;
    PLUMB_TRY(plumb_image_create(size, size, PLUMB_RGBA8, out, err));
    for (size_t i = 0; i < (size_t)size * (size_t)size; i++) {
        plumb_set_texel(*out, i, PLUMB_MID_GREY * 0x010101U);
    }
    return PLUMB_OK;
}

// A tent over the image's texels, as wide as the coarser of the two grids. A texel of the image is
// `step` units wide.
typedef struct tent {
    int middle, radius, step;
    int first, last;
} tent;

static tent tent_at(int at, int tile_size, int image_size)
{
    const int step = 2 * tile_size, radius = 2 * (image_size > tile_size ? image_size : tile_size);
    const int middle = (2 * at + 1) * image_size - tile_size;
    // `lead` keeps the division's numerator positive.
    const int lead = radius / step + 2;
    return (tent){middle, radius, step, (middle - radius + lead * step) / step - lead + 1,
                  (middle + radius - 1) / step};
}

static uint64_t weight_in(const tent *filter, int at)
{
    return (uint64_t)(filter->radius - abs(at * filter->step - filter->middle));
}

// Stored levels are averaged, as in a mip level. An image of the tile's size comes out as it is.
static void filter_texel(const plumb_image *image, const tent *across, const tent *down,
                         uint8_t *out)
{
    uint64_t sums[4] = {0}, total = 0;
    for (int y = down->first; y <= down->last; y++) {
        const size_t row = (size_t)plumb_wrap_texel(y, image->height) * (size_t)image->width;
        for (int x = across->first; x <= across->last; x++) {
            const uint32_t texel =
                plumb_texel_at(image, row + (size_t)plumb_wrap_texel(x, image->width));
            const uint64_t weight = weight_in(across, x) * weight_in(down, y);
            total += weight;
            for (int c = 0; c < 4; c++) {
                sums[c] += weight * (texel >> (c == 3 ? 24 : 16 - 8 * c) & 255);
            }
        }
    }
    for (int c = 0; c < 4 && total; c++) {
        out[c] = (uint8_t)((sums[c] + total / 2) / total);
    }
}

static void fill_row(const plumb_image *image, int y, int tile_size, uint8_t *row)
{
    if (image->width == tile_size && image->height == tile_size && image->format == PLUMB_RGBA8) {
        memcpy(row, (const uint8_t *)image->pixels + 4 * y * tile_size, 4 * (size_t)tile_size);
        return;
    }
    const tent down = tent_at(y, tile_size, image->height);
    for (int x = 0; x < tile_size; x++) {
        const tent across = tent_at(x, tile_size, image->width);
        filter_texel(image, &across, &down, row + 4 * x);
    }
}

plumb_status plumb_atlas_put(plumb_image *atlas, int cell, const plumb_image *image,
                             plumb_error *err)
{
    PLUMB_TRY(plumb_check_bakeable(image, err));
    if (cell < 0 || cell >= PLUMB_ATLAS_CELLS) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT, "an atlas has no cell %d", cell);
    }
    const size_t side = (size_t)atlas->width / CELLS_ACROSS, stride = 4 * (size_t)atlas->width;
    const size_t border = side / BORDERS_IN_CELL, tile = side - 2 * border;
    uint8_t *corner = (uint8_t *)atlas->pixels + (size_t)(cell / CELLS_ACROSS) * side * stride +
                      (size_t)(cell % CELLS_ACROSS) * side * 4;
    for (size_t y = 0; y < tile; y++) {
        uint8_t *row = corner + (border + y) * stride;
        fill_row(image, (int)y, (int)tile, row + 4 * border);
        memcpy(row, row + 4 * tile, 4 * border);
        memcpy(row + 4 * (border + tile), row + 4 * border, 4 * border);
    }
    for (size_t y = 0; y < border; y++) {
        memcpy(corner + y * stride, corner + (y + tile) * stride, 4 * side);
        memcpy(corner + (border + tile + y) * stride, corner + (border + y) * stride, 4 * side);
    }
    return PLUMB_OK;
}

// ---- Pictures

static plumb_status stack_layer(const plumb_image *layer, int index, int count, plumb_image **stack,
                                plumb_error *err)
{
    PLUMB_TRY(plumb_check_bakeable(layer, err));
    if (count > PLUMB_MAX_IMAGE_SIZE / layer->height) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT, "its %d layers are over %d texels high in all",
                          count, PLUMB_MAX_IMAGE_SIZE);
    }
    if (!*stack) {
        PLUMB_TRY(
            plumb_image_create(layer->width, layer->height * count, layer->format, stack, err));
    }
    if (layer->width != (*stack)->width || layer->height * count != (*stack)->height ||
        layer->format != (*stack)->format) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "layer %d has another size or format than the first", index);
    }
    const size_t bytes =
        (size_t)layer->width * (size_t)layer->height * (layer->format == PLUMB_RGBA16 ? 8 : 4);
    memcpy((char *)(*stack)->pixels + (size_t)index * bytes, layer->pixels, bytes);
    return PLUMB_OK;
}

plumb_status plumb_bake_picture(const plumb_picture *picture, plumb_image **out, plumb_error *err)
{
    const int count = picture->layer_count > 1 ? picture->layer_count : 1;
    *out = NULL;
    for (int i = 0; i < count; i++) {
        plumb_image *layer = NULL;
        plumb_status status = picture->generate(i, &layer, err);
        if (status == PLUMB_OK) {
            status = stack_layer(layer, i, count, out, err);
            plumb_image_destroy(layer);
        }
        if (status != PLUMB_OK) {
            plumb_image_destroy(*out);
            *out = NULL;
            return status;
        }
    }
    return PLUMB_OK;
}
