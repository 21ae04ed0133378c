// Base colours, and each texel's distance from its own.
#include "recolor/bake.h"

#include "plumbline/lanes.h"
#include "recolor/oklab.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COARSE_LEVELS 127.0f // each way from 128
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
    color_bin(*bins)[PLUMB_COLOR_BINS] = calloc(1 + PLUMB_MOST_SECTIONS, sizeof *bins);
    if (!bins) {
        return PLUMB_FAIL_MEMORY(err);
    }
    bool keeps_any = false;
    for (size_t i = 0; i < (size_t)texture->width * texture->height; i++) {
        const uint32_t texel = plumb_texel_at(texture, i);
        const uint64_t weight = 1 + (texel >> 24); // what is see-through hardly counts
        color_bin *bin = &bins[labels[i]][plumb_color_bin(texel)];
        bin->weight += weight;
        for (int c = 0; c < 3; c++) {
            bin->sums[c] += weight * (texel >> (16 - 8 * c) & 255);
        }
        keeps_any |= labels[i] == 0;
    }
    for (int i = 0; i < out->section_count; i++) {
        out->sections[i].base_color = prominent_color(bins[1 + i]);
    }
    if (out->delta_range[0] == 0) {
        out->kept_color = prominent_color(bins[keeps_any ? 0 : 1]);
    }
    free(bins);
    return PLUMB_OK;
}

// ---- Maps

enum {
    KNOWN_COLORS = 1 << 12
};

typedef struct known_color {
    uint32_t key; // the colour, with an alpha of 255; 0 while the place is empty
    plumb_vec3 oklab;
} known_color;

typedef struct deltas {
    const plumb_image *texture;
    const uint8_t *labels;
    float linear[256];
    plumb_vec3 bases[1 + PLUMB_MOST_SECTIONS];
    known_color *known; // by hash: textures repeat their colours, and cube roots are slow
} deltas;

static plumb_vec3 oklab_of(const deltas *self, uint32_t color)
{
    const uint32_t key = color | 0xff000000U;
    known_color *known = &self->known[(key * 0x9e3779b1U >> 16) % KNOWN_COLORS];
    if (known->key != key) {
        const plumb_vec3 linear = {self->linear[color >> 16 & 255], self->linear[color >> 8 & 255],
                                   self->linear[color & 255]};
        *known = (known_color){key, plumb_oklab(linear)};
    }
    return known->oklab;
}

static void delta_at(const deltas *self, size_t index, float out[3])
{
    const plumb_vec3 delta = plumb_vec3_sub(oklab_of(self, plumb_texel_at(self->texture, index)),
                                            self->bases[self->labels[index]]);
    memcpy(out, &delta, sizeof delta);
}

static void measure_range(const deltas *self, int range[3])
{
    for (size_t i = 0; i < (size_t)self->texture->width * self->texture->height; i++) {
        float delta[3];
        delta_at(self, i, delta);
        for (int c = 0; c < 3; c++) {
            const int needed = (int)(100 * fabsf(delta[c])) + 1;
            range[c] = needed > range[c] ? needed : range[c];
        }
    }
}

static void fill_maps(const deltas *self, plumb_recoloring *out)
{
    // The fourth share is inverted, so that a map of three sections is opaque.
    static const uint8_t shares[1 + PLUMB_MOST_SECTIONS][4] = {
        {0, 0, 0, 255}, {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 0, 0}};
    uint8_t(*sections)[4] = out->maps[PLUMB_MAP_SECTIONS]->pixels;
    uint8_t(*coarse)[4] = out->maps[PLUMB_MAP_DELTA]->pixels;
    uint8_t(*fine)[4] = out->maps[PLUMB_MAP_DELTA_FINE]->pixels;
    for (size_t i = 0; i < (size_t)self->texture->width * self->texture->height; i++) {
        float delta[3];
        delta_at(self, i, delta);
        for (int c = 0; c < 3; c++) {
            const float levels = delta[c] * 100 * COARSE_LEVELS / (float)out->delta_range[c] + 128;
            coarse[i][c] = (uint8_t)lrintf(levels);
            fine[i][c] = (uint8_t)lrintf((levels - (float)coarse[i][c]) * FINE_LEVELS + 128);
        }
        memcpy(sections[i], shares[self->labels[i]], sizeof sections[i]);
        coarse[i][3] = (uint8_t)(plumb_texel_at(self->texture, i) >> 24);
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
    deltas self = {texture, labels, .known = calloc(KNOWN_COLORS, sizeof(known_color))};
    if (!self.known) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (int level = 0; level < 256; level++) {
        self.linear[level] = plumb_srgb_to_linear((float)level / 255);
    }
    for (int i = 0; i <= out->section_count; i++) {
        self.bases[i] = oklab_of(&self, i ? out->sections[i - 1].base_color : out->kept_color);
    }
    if (out->delta_range[0] == 0) {
        measure_range(&self, out->delta_range);
    }
    fill_maps(&self, out);
    free(self.known);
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
