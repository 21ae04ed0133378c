// Base colours, and each texel's distance from its own.
#include "recolor/bake.h"

#include "recolor/oklab.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Levels of the delta map to a unit of L, a and b: no two sRGB colours differ by more than 1, 0.511
// and 0.511.
static const float levels_per_unit[3] = {127, 248, 248};
#define FINE_LEVELS 254.0f

// Halley's method from a guess within 4%: two steps reach a float's precision.
static float cube_root(float x)
{
    const float size = fabsf(x);
    uint32_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    bits = bits / 3 + 0x2a5137a0;
    float guess = 0;
    memcpy(&guess, &bits, sizeof guess);
    double root = (double)guess;
    for (int step = 0; step < 2; step++) {
        const double cube = root * root * root;
        root *= (cube + 2 * (double)size) / (2 * cube + (double)size);
    }
    return size == 0 ? 0 : copysignf((float)root, x);
}

static plumb_vec3 by_rows(plumb_vec3 v, const plumb_vec3 rows[3])
{
    return (plumb_vec3){plumb_vec3_dot(v, rows[0]), plumb_vec3_dot(v, rows[1]),
                        plumb_vec3_dot(v, rows[2])};
}

plumb_vec3 plumb_oklab(plumb_vec3 linear)
{
    const plumb_vec3 cones = by_rows(linear, plumb_rgb_to_cones);
    return by_rows((plumb_vec3){cube_root(cones.x), cube_root(cones.y), cube_root(cones.z)},
                   plumb_roots_to_lab);
}

uint32_t plumb_texel_at(const plumb_image *image, size_t index)
{
    uint32_t levels[4];
    for (size_t c = 0; c < 4; c++) {
        levels[c] = image->format == PLUMB_RGBA16
                        ? (((const uint16_t *)image->pixels)[4 * index + c] + 128U) / 257
                        : ((const uint8_t *)image->pixels)[4 * index + c];
    }
    return levels[3] << 24 | levels[0] << 16 | levels[1] << 8 | levels[2];
}

// ---- Base colours

typedef struct color_bin {
    uint64_t weight, sums[3];
} color_bin;

// A bin counts double, and those round it once, so that a colour split by a boundary still wins.
static uint64_t prominence(const color_bin *bins, int bin)
{
    uint64_t sum = bins[bin].weight;
    for (int i = 0; i < 27 && bins[bin].weight; i++) {
        const int r = (bin >> 8) + i / 9 - 1;
        const int g = (bin >> 4 & 15) + i / 3 % 3 - 1;
        const int b = (bin & 15) + i % 3 - 1;
        if (r >= 0 && r < 16 && g >= 0 && g < 16 && b >= 0 && b < 16) {
            sum += bins[r * 256 + g * 16 + b].weight;
        }
    }
    return sum;
}

// The mean of the most prominent bin.
static uint32_t prominent_color(const color_bin *bins)
{
    const color_bin *best = bins;
    uint64_t most = 0;
    for (int bin = 0; bin < PLUMB_COLOR_BINS; bin++) {
        const uint64_t score = prominence(bins, bin);
        best = score > most ? &bins[bin] : best;
        most = score > most ? score : most;
    }
    uint32_t color = 0;
    for (int c = 0; c < 3 && best->weight; c++) {
        color = color << 8 | (uint32_t)((best->sums[c] + best->weight / 2) / best->weight);
    }
    return color;
}

static plumb_status choose_base_colors(const plumb_image *texture, const uint8_t *labels,
                                       plumb_recoloring *out, plumb_error *err)
{
    color_bin(*bins)[PLUMB_COLOR_BINS] = calloc(PLUMB_MOST_SECTIONS, sizeof *bins);
    if (!bins) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < (size_t)texture->width * texture->height; i++) {
        if (labels[i]) {
            const uint32_t texel = plumb_texel_at(texture, i);
            const uint64_t weight = 1 + (texel >> 24); // what is see-through hardly counts
            color_bin *bin = &bins[labels[i] - 1][plumb_color_bin(texel)];
            bin->weight += weight;
            for (int c = 0; c < 3; c++) {
                bin->sums[c] += weight * (texel >> (16 - 8 * c) & 255);
            }
        }
    }
    for (int i = 0; i < out->section_count; i++) {
        out->sections[i].base_color = prominent_color(bins[i]);
    }
    free(bins);
    return PLUMB_OK;
}

// ---- Maps

static plumb_vec3 oklab_of(uint32_t color, const float linear[256])
{
    return plumb_oklab(
        (plumb_vec3){linear[color >> 16 & 255], linear[color >> 8 & 255], linear[color & 255]});
}

static void encode_delta(plumb_vec3 delta, uint8_t *coarse, uint8_t *fine)
{
    const float units[3] = {delta.x, delta.y, delta.z};
    for (int c = 0; c < 3; c++) {
        const float levels = units[c] * levels_per_unit[c] + 128;
        coarse[c] = (uint8_t)(levels + 0.5f);
        fine[c] = (uint8_t)((levels - (float)coarse[c]) * FINE_LEVELS + 128.5f);
    }
}

static void fill_maps(const plumb_image *texture, const uint8_t *labels, plumb_recoloring *out)
{
    // The fourth share is inverted, so that a map of three sections is opaque.
    static const uint8_t shares[1 + PLUMB_MOST_SECTIONS][4] = {
        {0, 0, 0, 255}, {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 0, 0}};
    float linear[256];
    for (int level = 0; level < 256; level++) {
        linear[level] = plumb_srgb_to_linear((float)level / 255);
    }
    plumb_vec3 bases[1 + PLUMB_MOST_SECTIONS] = {{0}};
    for (int i = 0; i < out->section_count; i++) {
        bases[1 + i] = oklab_of(out->sections[i].base_color, linear);
    }
    uint8_t(*sections)[4] = out->maps[PLUMB_MAP_SECTIONS]->pixels;
    uint8_t(*coarse)[4] = out->maps[PLUMB_MAP_DELTA]->pixels;
    uint8_t(*fine)[4] = out->maps[PLUMB_MAP_DELTA_FINE]->pixels;
    for (size_t i = 0; i < (size_t)texture->width * texture->height; i++) {
        const uint32_t texel = plumb_texel_at(texture, i);
        memcpy(sections[i], shares[labels[i]], sizeof sections[i]);
        encode_delta(plumb_vec3_sub(oklab_of(texel, linear), bases[labels[i]]), coarse[i], fine[i]);
        coarse[i][3] = (uint8_t)(texel >> 24);
        fine[i][3] = 255;
    }
}

plumb_status plumb_bake_labelled(const plumb_image *texture, const uint8_t *labels,
                                 plumb_recoloring *out, plumb_error *err)
{
    PLUMB_TRY(choose_base_colors(texture, labels, out, err));
    for (int map = 0; map < PLUMB_RECOLOR_MAP_COUNT; map++) {
        PLUMB_TRY(
            plumb_image_create(texture->width, texture->height, PLUMB_RGBA8, &out->maps[map], err));
    }
    fill_maps(texture, labels, out);
    return PLUMB_OK;
}

plumb_status plumb_bake_recolor(const plumb_image *texture, const plumb_image *mask,
                                plumb_recoloring *out, plumb_error *err)
{
    *out = (plumb_recoloring){0};
    if (texture->format == PLUMB_RGBA_FLOAT || mask->format == PLUMB_RGBA_FLOAT) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "the %s is an HDR image; recolouring takes 8 or 16 bits",
                          mask->format == PLUMB_RGBA_FLOAT ? "mask" : "texture");
    }
    if (texture->width != mask->width || texture->height != mask->height) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "the texture is %dx%d, but its mask is %dx%d",
                          texture->width, texture->height, mask->width, mask->height);
    }
    uint8_t *labels = calloc((size_t)mask->width, (size_t)mask->height);
    plumb_status status =
        labels ? plumb_label_sections(mask, labels, out, err) : PLUMB_FAIL_MEMORY(err);
    status = status == PLUMB_OK ? plumb_bake_labelled(texture, labels, out, err) : status;
    free(labels);
    return status;
}

void plumb_recoloring_release(plumb_recoloring *recoloring)
{
    for (int map = 0; map < PLUMB_RECOLOR_MAP_COUNT; map++) {
        plumb_image_destroy(recoloring->maps[map]);
        recoloring->maps[map] = NULL;
    }
}
