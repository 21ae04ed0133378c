#include "plumbline/texture.h"

#include "base/float_mode.h"
#include "base/pages.h"
#include "image/atlas_cell.h"
#include "image/texture_layout.h"
#include "plumbline/lane_maths.h"

#include <stdlib.h>
#include <string.h>

static plumb_status check_shape(const plumb_image *first, int layer_count, plumb_texture_kind kind,
                                plumb_error *err)
{
    if (first->width < 1 || first->height < 1) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "a texture cannot be %dx%d", first->width,
                          first->height);
    }
    if (first->width > PLUMB_MAX_IMAGE_SIZE || first->height > PLUMB_MAX_IMAGE_SIZE ||
        layer_count > PLUMB_MAX_IMAGE_SIZE) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT,
                          "a texture of %dx%dx%d is past the limit of %d on each side",
                          first->width, first->height, layer_count, PLUMB_MAX_IMAGE_SIZE);
    }
    if (kind == PLUMB_TEXTURE_2D && layer_count != 1) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "a 2D texture takes one image, not %d",
                          layer_count);
    }
    if (kind != PLUMB_TEXTURE_CUBE && kind != PLUMB_TEXTURE_CUBE_ARRAY) {
        return PLUMB_OK;
    }
    if (kind == PLUMB_TEXTURE_CUBE ? layer_count != 6 : layer_count % 6 != 0) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "each cube takes six images, but %d were given",
                          layer_count);
    }
    if (first->width != first->height) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "a cube's faces must be square, not %dx%d",
                          first->width, first->height);
    }
    return PLUMB_OK;
}

static plumb_status check_layers(const plumb_image *const *layers, int layer_count,
                                 plumb_error *err)
{
    if (layer_count < 1) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "a texture needs at least one image");
    }
    const plumb_image *first = layers[0];
    for (int i = 1; i < layer_count; i++) {
        if (layers[i]->width != first->width || layers[i]->height != first->height) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "layer %d is %dx%d, but layer 0 is %dx%d", i,
                              layers[i]->width, layers[i]->height, first->width, first->height);
        }
        if (layers[i]->format != first->format) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                              "layer %d and layer 0 differ in bits per channel", i);
        }
    }
    return PLUMB_OK;
}

// Places the levels, down to a single texel at most, and allocates their texels.
static plumb_status lay_out(plumb_texture *texture, int most_levels, plumb_error *err)
{
    int64_t texel_count = 0;
    for (bool more = true; more; texture->size.levels++) {
        const int level = texture->size.levels;
        const plumb_texture_size size = texture_size_at(texture, level);
        texture->levels[level] = texture->levels[level + 1] =
            (texture_level){(float)(size.width * SUBTEXELS), (float)(size.height * SUBTEXELS),
                            size.width + 2, (int32_t)texel_count};
        texel_count += (int64_t)(size.width + 2) * (size.height + 2) * size.layers;
        if (texel_count > PLUMB_MAX_TEXELS) {
            return PLUMB_FAIL(
                err, PLUMB_ERROR_LIMIT, "a texture of %dx%dx%d is past the limit of %d texels",
                texture->size.width, texture->size.height, texture->size.layers, PLUMB_MAX_TEXELS);
        }
        more = level + 1 < most_levels && (size.width > 1 || size.height > 1 ||
                                           (texture->kind == PLUMB_TEXTURE_3D && size.layers > 1));
    }
    // A read of the last texel takes in one more.
    texture->texels = plumb_pages_alloc((size_t)(texel_count + 1) * texture_texel_bytes(texture));
    return texture->texels ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

int16_t *plumb_texture_colour_table(plumb_pixel_format format, bool srgb)
{
    const int most = format == PLUMB_RGBA16 ? UINT16_MAX : UINT8_MAX;
    int16_t *table = malloc((size_t)(most + 1) * sizeof *table);
    for (int first = 0; table && first <= most; first += PLUMB_LANES) {
        floatw linear = to_floatw(first + lane_indexw()) / (float)most;
        if (srgb) {
            linear = srgb_to_linearw(linear);
        }
        for (int i = 0; i < PLUMB_LANES; i++) {
            table[first + i] = (int16_t)((int)((double)linear[i] * UINT16_MAX + 0.5) - TEXEL_BIAS);
        }
    }
    return table;
}

static void store_bytes(const uint8_t *from, int width, const int16_t *colours, int16_t *to)
{
    for (int x = 0; x < width; x++, from += 4, to += 4) {
        to[0] = colours[from[0]];
        to[1] = colours[from[1]];
        to[2] = colours[from[2]];
        to[3] = (int16_t)(from[3] * 257 - TEXEL_BIAS);
    }
}

static void store_words(const uint16_t *from, int width, const int16_t *colours, int16_t *to)
{
    for (int x = 0; x < width; x++, from += 4, to += 4) {
        to[0] = colours[from[0]];
        to[1] = colours[from[1]];
        to[2] = colours[from[2]];
        to[3] = (int16_t)(from[3] - TEXEL_BIAS);
    }
}

static void store_layer(plumb_texture *texture, int level, int layer, const plumb_image *image,
                        const int16_t *colours)
{
    for (int y = 0; y < image->height; y++) {
        const void *from = texture_source_row(image, y);
        void *to = texture_texel(texture, level, layer, 0, y);
        switch (image->format) {
        case PLUMB_RGBA8:
            store_bytes(from, image->width, colours, to);
            break;
        case PLUMB_RGBA16:
            store_words(from, image->width, colours, to);
            break;
        case PLUMB_RGBA_FLOAT:
            memcpy(to, from, texture_source_row_bytes(image));
            break;
        }
    }
}

// Replaces `images`, the layers of the level before, with those of `level`. Returns the block that
// holds their pixels, or NULL if memory ran out.
static void *halve_layers(const plumb_texture *texture, const plumb_texture_options *options,
                          int level, plumb_image *images)
{
    const plumb_texture_size size = texture_size_at(texture, level);
    const int slices = texture_size_at(texture, level - 1).layers > size.layers ? 2 : 1;
    plumb_image half = {size.width, size.height, images[0].format, NULL};
    const size_t layer_bytes = texture_source_row_bytes(&half) * (size_t)size.height;
    char *block = plumb_pages_alloc(layer_bytes * (size_t)size.layers);
    for (int layer = 0; block && layer < size.layers; layer++) {
        half.pixels = block + (size_t)layer * layer_bytes;
        const plumb_image *front = &images[slices * layer];
        if (!options->halve) {
            plumb_texture_halve(front, front + slices - 1, &half);
        } else if (!options->halve(front, &half)) {
            free(block);
            return NULL;
        }
        images[layer] = half;
    }
    return block;
}

static bool store_levels(plumb_texture *texture, const plumb_texture_options *options,
                         plumb_image *images, const int16_t *colours)
{
    void *pixels = NULL;
    for (int level = 0; level < texture->size.levels; level++) {
        if (level > 0) {
            void *halved = halve_layers(texture, options, level, images);
            free(pixels);
            pixels = halved;
            if (!halved) {
                return false;
            }
        }
        for (int layer = 0; layer < texture_size_at(texture, level).layers; layer++) {
            store_layer(texture, level, layer, &images[layer], colours);
        }
        plumb_texture_fill_borders(texture, level);
    }
    free(pixels);
    return true;
}

static plumb_status fill(plumb_texture *texture, const plumb_image *const *layers,
                         const plumb_texture_options *options, plumb_error *err)
{
    const fenv_t callers_mode = plumb_float_mode_enter();
    int16_t *colours = plumb_texture_colour_table(layers[0]->format, options->srgb);
    plumb_image *images = calloc((size_t)texture->size.layers, sizeof *images);
    for (int layer = 0; images && layer < texture->size.layers; layer++) {
        images[layer] = *layers[layer];
    }
    const bool stored = colours && images && store_levels(texture, options, images, colours);
    free(images);
    free(colours);
    plumb_float_mode_leave(&callers_mode);
    return stored ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

plumb_status plumb_texture_create_as_is(const plumb_image *const *layers, int layer_count,
                                        const plumb_texture_options *options, plumb_texture **out,
                                        plumb_error *err)
{
    plumb_texture *texture = malloc(sizeof *texture);
    if (!texture) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *texture = (plumb_texture){.kind = options->kind,
                               .is_float = layers[0]->format == PLUMB_RGBA_FLOAT,
                               .from_bytes = layers[0]->format == PLUMB_RGBA8,
                               .from_srgb = options->srgb,
                               .size = {layers[0]->width, layers[0]->height, layer_count, 0},
                               .picture = {0, 0, 1, 1}};
    const int most_levels = options->mipmaps ? MAX_TEXTURE_LEVELS : 1;
    plumb_status status = lay_out(texture, options->atlas_cell ? CELL_LEVELS : most_levels, err);
    if (status == PLUMB_OK) {
        status = fill(texture, layers, options, err);
    }
    if (status != PLUMB_OK) {
        plumb_texture_destroy(texture);
        return status;
    }
    *out = texture;
    return PLUMB_OK;
}

static plumb_status create_cell(const plumb_image *picture, const plumb_texture_options *options,
                                plumb_texture **out, plumb_error *err)
{
    plumb_image *cell = NULL;
    PLUMB_TRY(plumb_texture_pad_cell(picture, &cell, err));
    const plumb_texture_options own = {
        .srgb = options->srgb, .halve = plumb_texture_halve_cell, .atlas_cell = true};
    const plumb_status status =
        plumb_texture_create_as_is(&(const plumb_image *){cell}, 1, &own, out, err);
    if (status == PLUMB_OK) {
        const float width = (float)cell->width, height = (float)cell->height;
        (*out)->picture =
            (plumb_texture_rect){PLUMB_CELL_BORDER / width, PLUMB_CELL_BORDER / height,
                                 (float)picture->width / width, (float)picture->height / height};
    }
    plumb_image_destroy(cell);
    return status;
}

plumb_status plumb_texture_create(const plumb_image *const *layers, int layer_count,
                                  const plumb_texture_options *options, plumb_texture **out,
                                  plumb_error *err)
{
    *out = NULL;
    const plumb_texture_kind kind = options->atlas_cell ? PLUMB_TEXTURE_2D : options->kind;
    PLUMB_TRY(check_layers(layers, layer_count, err));
    PLUMB_TRY(check_shape(layers[0], layer_count, kind, err));
    return options->atlas_cell ? create_cell(layers[0], options, out, err)
                               : plumb_texture_create_as_is(layers, layer_count, options, out, err);
}

void plumb_texture_destroy(plumb_texture *texture)
{
    if (texture) {
        free(texture->texels);
        free(texture);
    }
}

plumb_texture_size plumb_texture_get_size(const plumb_texture *texture)
{
    return texture->size;
}
