// Finding the sections of a mask as a paint program leaves it, with soft edges or JPEG's noise.
#include "recolor/bake.h"

#include <stdlib.h>

// Colours nearer than this many levels are one.
#define SAME_COLOR 40.0f

typedef struct mask_bin {
    size_t texels;
    uint32_t color; // the majority's, if there is one
    size_t lead;    // of that colour, in Boyer and Moore's vote
    bool solid;     // it fills three texels by three somewhere
} mask_bin;

// Black, then the sections.
typedef struct palette {
    uint32_t colors[1 + PLUMB_MOST_SECTIONS];
    int count;
} palette;

static uint32_t mask_color_at(const plumb_image *mask, size_t index)
{
    const uint32_t texel = plumb_texel_at(mask, index);
    return texel >> 24 < 128 ? 0 : texel & 0xffffff;
}

static bool is_solid(const plumb_image *mask, int x, int y, int bin)
{
    bool solid = x >= 2 && y >= 2;
    for (int i = 1; i < 9 && solid; i++) {
        const size_t index = (size_t)(y - i / 3) * mask->width + (x - i % 3);
        solid = plumb_color_bin(mask_color_at(mask, index)) == bin;
    }
    return solid;
}

static void count_colors(const plumb_image *mask, mask_bin *bins)
{
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            const uint32_t color = mask_color_at(mask, (size_t)y * mask->width + x);
            mask_bin *bin = &bins[plumb_color_bin(color)];
            bin->texels++;
            bin->color = bin->lead ? bin->color : color;
            bin->lead = bin->color == color ? bin->lead + 1 : bin->lead - 1;
            bin->solid = bin->solid || is_solid(mask, x, y, plumb_color_bin(color));
        }
    }
}

static int commonest_first(const void *first, const void *second)
{
    const mask_bin *a = first, *b = second;
    if (a->texels != b->texels) {
        return a->texels > b->texels ? -1 : 1;
    }
    return (a->color > b->color) - (a->color < b->color);
}

// Each channel goes by its nearest fifth first, so that noise does not reorder two colours.
static uint64_t rank_of(uint32_t color)
{
    uint64_t rank = 0;
    for (int shift = 16; shift >= 0; shift -= 8) {
        rank = rank << 3 | ((color >> shift & 255) + 25) / 51;
    }
    return rank << 24 | color;
}

static int highest_first(const void *first, const void *second)
{
    const uint64_t a = rank_of(*(const uint32_t *)first), b = rank_of(*(const uint32_t *)second);
    return (a < b) - (a > b);
}

// From a colour to the nearest mixture of two others.
static float distance_to_blend(uint32_t color, uint32_t from, uint32_t to)
{
    const plumb_vec3 offset = plumb_vec3_sub(plumb_levels_of(color), plumb_levels_of(from));
    const plumb_vec3 span = plumb_vec3_sub(plumb_levels_of(to), plumb_levels_of(from));
    const float along = from == to ? 0 : plumb_vec3_dot(offset, span) / plumb_vec3_dot(span, span);
    const float held = along < 0 ? 0 : along;
    return plumb_vec3_length(plumb_vec3_sub(offset, plumb_vec3_scale(span, held > 1 ? 1 : held)));
}

// A colour that is nowhere solid is an edge, unless it is common and no blend of two others.
static bool is_section(const mask_bin *bin, const palette *known, size_t all_texels)
{
    for (int a = 0; a < known->count; a++) {
        for (int b = bin->solid ? a : 0; b <= a; b++) {
            if (distance_to_blend(bin->color, known->colors[a], known->colors[b]) < SAME_COLOR) {
                return false;
            }
        }
    }
    return bin->solid || bin->texels * 100 >= all_texels;
}

static plumb_status choose_sections(mask_bin *bins, size_t all_texels, palette *out,
                                    plumb_error *err)
{
    qsort(bins, PLUMB_COLOR_BINS, sizeof *bins, commonest_first);
    *out = (palette){.count = 1};
    // Solid colours go first, so that an edge between two of them is known for one.
    for (int i = 0; i < 2 * PLUMB_COLOR_BINS; i++) {
        const mask_bin *bin = &bins[i % PLUMB_COLOR_BINS];
        if (bin->solid != (i < PLUMB_COLOR_BINS) || !is_section(bin, out, all_texels)) {
            continue;
        }
        if (out->count > PLUMB_MOST_SECTIONS) {
            const uint32_t *c = out->colors;
            return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT,
                              "a mask has at most %d colours besides black, but this has #%06x, "
                              "#%06x, #%06x, #%06x and #%06x",
                              PLUMB_MOST_SECTIONS, c[1], c[2], c[3], c[4], bin->color);
        }
        out->colors[out->count++] = bin->color;
    }
    if (out->count == 1) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "the mask has no section: paint each in a flat colour other than black");
    }
    // By colour and not by area, so that repainting a mask renumbers nothing.
    qsort(out->colors + 1, (size_t)out->count - 1, sizeof *out->colors, highest_first);
    return PLUMB_OK;
}

static uint8_t nearest_label(const palette *known, uint32_t color)
{
    int nearest = 0;
    float least = 1000;
    for (int i = 0; i < known->count; i++) {
        const float distance = distance_to_blend(color, known->colors[i], known->colors[i]);
        nearest = distance < least ? i : nearest;
        least = distance < least ? distance : least;
    }
    return (uint8_t)nearest;
}

// An edge between two sections may look most like a third. It takes one of those that it blends.
static uint8_t label_of(const palette *known, uint32_t color)
{
    palette best = {{0, 0}, 2};
    int labels[2] = {0, 0};
    float least = 1000;
    for (int a = 1; a < known->count; a++) {
        for (int b = 0; b < a; b++) {
            const float distance = distance_to_blend(color, known->colors[a], known->colors[b]);
            if (distance < least) {
                least = distance;
                best = (palette){{known->colors[a], known->colors[b]}, 2};
                labels[0] = a, labels[1] = b;
            }
        }
    }
    return (uint8_t)labels[nearest_label(&best, color)];
}

plumb_status plumb_label_sections(const plumb_image *mask, uint8_t *labels, plumb_recoloring *out,
                                  plumb_error *err)
{
    const size_t texels = (size_t)mask->width * mask->height;
    mask_bin *bins = calloc(PLUMB_COLOR_BINS, sizeof *bins);
    if (!bins) {
        return PLUMB_FAIL_MEMORY(err);
    }
    count_colors(mask, bins);
    palette known;
    const plumb_status status = choose_sections(bins, texels, &known, err);
    free(bins);
    PLUMB_TRY(status);

    out->section_count = known.count - 1;
    for (int i = 1; i < known.count; i++) {
        out->sections[i - 1].mask_color = known.colors[i];
    }
    for (size_t i = 0; i < texels; i++) {
        const uint32_t color = mask_color_at(mask, i);
        const bool repeats = i > 0 && color == mask_color_at(mask, i - 1);
        labels[i] = repeats ? labels[i - 1] : label_of(&known, color);
        if (labels[i]) {
            out->sections[labels[i] - 1].texels++;
        }
    }
    return PLUMB_OK;
}
