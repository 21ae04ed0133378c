// Sixteen detail maps. Each is a sum of layers, which the bakers then treat as any other image.
#include "tricks/bake.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TILE = 128,
    MOST_LAYERS = 4,
};

typedef enum layer_kind {
    NOISE,
    RELIEF,  // noise as heights, lit from the top left
    TERRACE, // the same, cut into flat steps
    VEINS,   // thin lines where noise is zero
    SPECKS,  // its peaks alone
    STRIPES, // along y
    WEAVE,   // a checkerboard
    TWILL,   // diagonal stripes
} layer_kind;

// Values on a lattice, smoothly joined. `levels` is what the greatest adds to the image.
typedef struct layer {
    layer_kind kind;
    int across, down;
    float levels;
} layer;

// clang-format off
static const layer recipes[PLUMB_ATLAS_CELLS][MOST_LAYERS] = {
    /* cardboard */ {{STRIPES, 24, 1, 6}, {NOISE, 36, 100, 6}, {SPECKS, 64, 80, -26}, {NOISE, 9, 7, 3}},
    /* plaster */   {{TERRACE, 7, 8, 17}, {RELIEF, 40, 40, 9}, {NOISE, 128, 128, 3}, {SPECKS, 70, 70, -12}},
    /* carpet */    {{WEAVE, 44, 44, 16}, {RELIEF, 48, 48, 18}, {NOISE, 128, 128, 12}, {NOISE, 14, 14, 4}},
    /* concrete */  {{NOISE, 7, 7, 4}, {NOISE, 27, 27, 5}, {NOISE, 128, 128, 8}, {SPECKS, 56, 56, -34}},
    /* wood */      {{RELIEF, 2, 27, 22}, {NOISE, 3, 48, 10}, {NOISE, 10, 128, 8}, {SPECKS, 20, 128, -14}},
    /* brushed */   {{NOISE, 3, 128, 10}, {NOISE, 9, 128, 7}, {NOISE, 2, 20, 3}},
    /* canvas */    {{WEAVE, 32, 32, 26}, {NOISE, 4, 32, 8}, {NOISE, 32, 4, 8}, {NOISE, 128, 128, 5}},
    /* denim */     {{TWILL, 64, 64, 22}, {NOISE, 64, 6, 12}, {NOISE, 128, 128, 8}},
    /* leather */   {{VEINS, 13, 15, -18}, {VEINS, 19, 17, -12}, {RELIEF, 30, 30, 10}},
    /* paper */     {{NOISE, 128, 50, 4}, {NOISE, 50, 128, 4}, {RELIEF, 12, 12, 14}},
    /* sand */      {{NOISE, 128, 128, 20}, {SPECKS, 128, 128, -30}, {RELIEF, 4, 10, 22}},
    /* asphalt */   {{RELIEF, 42, 42, 26}, {SPECKS, 50, 50, 50}, {NOISE, 128, 128, 10}},
    /* cork */      {{NOISE, 26, 26, 14}, {VEINS, 12, 12, -22}, {SPECKS, 40, 40, -40}},
    /* rust */      {{NOISE, 8, 8, 10}, {TERRACE, 12, 12, 18}, {SPECKS, 60, 60, -30}, {NOISE, 90, 90, 9}},
    /* paint */     {{RELIEF, 30, 30, 10}, {RELIEF, 55, 55, 4}},
    /* ribs */      {{STRIPES, 16, 1, 24}, {NOISE, 128, 128, 4}, {NOISE, 16, 3, 3}},
};
// clang-format on

typedef struct workbench {
    float rows[TILE][TILE], field[TILE][TILE], sum[TILE][TILE];
    uint8_t texels[TILE * TILE][4];
} workbench;

static float lattice_value(const layer *made, uint32_t seed, int column, int row)
{
    switch (made->kind) {
    case STRIPES:
    case WEAVE:
        return (column + row) % 2 ? 1.0f : -1.0f;
    case TWILL:
        return (column + row) % 4 < 2 ? 1.0f : -1.0f;
    default:
        return plumb_random(seed, (uint32_t)(row * TILE + column)) * 2 - 1;
    }
}

// The two lattice points round a texel, and the share of the second.
typedef struct span {
    int before, after;
    float share;
} span;

static span span_at(int texel, int points)
{
    const int before = texel * points / TILE;
    const float t = (float)(texel * points % TILE) / TILE;
    return (span){before, (before + 1) % points, t * t * (3 - 2 * t)};
}

static void fill_field(workbench *bench, const layer *made, uint32_t seed)
{
    span spans[TILE];
    for (int x = 0; x < TILE; x++) {
        spans[x] = span_at(x, made->across);
    }
    for (int row = 0; row < made->down; row++) {
        float points[TILE];
        for (int column = 0; column < made->across; column++) {
            points[column] = lattice_value(made, seed, column, row);
        }
        for (int x = 0; x < TILE; x++) {
            const float left = points[spans[x].before];
            bench->rows[row][x] = left + (points[spans[x].after] - left) * spans[x].share;
        }
    }
    for (int y = 0; y < TILE; y++) {
        const span down = span_at(y, made->down);
        for (int x = 0; x < TILE; x++) {
            const float above = bench->rows[down.before][x];
            bench->field[y][x] = above + (bench->rows[down.after][x] - above) * down.share;
        }
    }
}

static float positive(float x)
{
    return (x + fabsf(x)) / 2;
}

static float terrace(float height)
{
    return positive(height * 7) - positive(height * 7 - 1);
}

static float shape(layer_kind kind, float here, float beyond)
{
    switch (kind) {
    case RELIEF:
        return beyond - here;
    case TERRACE:
        return terrace(beyond) - terrace(here);
    case VEINS:
        return positive(1 - 7 * fabsf(here));
    case SPECKS:
        return positive(4 * here - 3);
    default:
        return here;
    }
}

// The contours of a lattice follow its rows, so a copy turned by 45 degrees is mixed in for those.
static float height_at(const workbench *bench, layer_kind kind, unsigned x, unsigned y)
{
    const float height = bench->field[y % TILE][x % TILE];
    return kind == TERRACE || kind == VEINS
               ? 0.7f * (height + bench->field[(x + y) % TILE][(x - y) % TILE])
               : height;
}

static void add_layer(workbench *bench, const layer *made)
{
    for (unsigned y = 0; y < TILE; y++) {
        for (unsigned x = 0; x < TILE; x++) {
            const float here = height_at(bench, made->kind, x, y);
            const float beyond = height_at(bench, made->kind, x + 1, y + 1);
            bench->sum[y][x] += made->levels * shape(made->kind, here, beyond);
        }
    }
}

static plumb_status bake_cell(workbench *bench, int cell, plumb_image *atlas, plumb_error *err)
{
    memset(bench->sum, 0, sizeof bench->sum);
    for (int i = 0; i < MOST_LAYERS && recipes[cell][i].across; i++) {
        fill_field(bench, &recipes[cell][i], plumb_hash((uint32_t)cell, (uint32_t)i));
        add_layer(bench, &recipes[cell][i]);
    }
    plumb_image image = {TILE, TILE, PLUMB_RGBA8, bench->texels};
    for (size_t i = 0; i < (size_t)TILE * TILE; i++) {
        const uint32_t grey = (uint32_t)(bench->sum[i / TILE][i % TILE] + PLUMB_MID_GREY + 0.5f);
        plumb_set_texel(&image, i, grey * 0x010101U);
    }
    plumb_image *map = NULL;
    PLUMB_TRY(plumb_bake_detail(&image, &map, &(plumb_detail_facts){0}, err));
    const plumb_status status = plumb_atlas_put(atlas, cell, map, err);
    plumb_image_destroy(map);
    return status;
}

plumb_status plumb_make_detail_atlas(int layer_index, plumb_image **out, plumb_error *err)
{
    (void)layer_index;
    PLUMB_TRY(plumb_atlas_create(TILE, out, err));
    workbench *bench = calloc(1, sizeof *bench);
    plumb_status status = bench ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
    for (int cell = 0; cell < PLUMB_ATLAS_CELLS && status == PLUMB_OK; cell++) {
        status = bake_cell(bench, cell, *out, err);
    }
    free(bench);
    if (status != PLUMB_OK) {
        plumb_image_destroy(*out);
        *out = NULL;
    }
    return status;
}
