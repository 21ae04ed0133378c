// Runs a painter over a picture, giving it tileable noise.
#include "building/painters.h"

#include <stdlib.h>

enum {
    SIZE = PLUMB_PICTURE_SIZE,
    MOST_CELLS = 96,
};

// Value noise whose lattice rows are filled in already, so that a texel costs one interpolation.
typedef struct noise {
    int cells_down;
    float rows[MOST_CELLS][SIZE];
} noise;

typedef struct noise_row {
    const float *above, *below;
    float share;
} noise_row;

typedef enum noise_kind {
    BROAD,
    MEDIUM,
    FINE,
    GRAIN,
    STREAK,
    NOISE_KINDS,
} noise_kind;

// Cells across are a power of two, and no more than one for each group of lanes.
static const struct {
    int across, down;
} noise_cells[NOISE_KINDS] = {
    [BROAD] = {4, 5}, [MEDIUM] = {16, 13}, [FINE] = {64, 52}, [GRAIN] = {4, 96}, [STREAK] = {64, 3},
};

static float ease(float t)
{
    return t * t * (3.0f - 2.0f * t);
}

static void fill_noise(noise *field, noise_kind kind, uint32_t seed)
{
    const int across = noise_cells[kind].across, span = SIZE / across;
    float shares[SIZE];
    for (int x = 0; x < span; x++) {
        shares[x] = ease(((float)x + 0.5f) / (float)span);
    }
    field->cells_down = noise_cells[kind].down;
    for (int row = 0; row < field->cells_down; row++) {
        float left = plumb_random(seed, row * SIZE) - 0.5f;
        for (int cell = 0; cell < across; cell++) {
            const float right = plumb_random(seed, row * SIZE + ((cell + 1) & (across - 1))) - 0.5f;
            for (int x = 0; x < span; x += PLUMB_LANES) {
                storew(&field->rows[row][cell * span + x],
                       left + (right - left) * loadw(shares + x));
            }
            left = right;
        }
    }
}

static noise_row row_of(const noise *field, int y)
{
    const float at = ((float)y + 0.5f) * (float)field->cells_down / (float)SIZE;
    const int cell = (int)at;
    return (noise_row){field->rows[cell], field->rows[(cell + 1) % field->cells_down],
                       ease(at - (float)cell)};
}

PLUMB_INLINE floatw noise_at(const noise_row *row, int x)
{
    const floatw above = loadw(row->above + x);
    return above + (loadw(row->below + x) - above) * row->share;
}

PLUMB_INLINE uintw to_byte(floatw shade)
{
    return (uintw)to_int_in_rangew(saturatew(shade) * 255.0f + 0.5f);
}

static void paint_row(int layer, const noise *fields, int y, uint8_t *texels)
{
    noise_row rows[NOISE_KINDS];
    for (noise_kind kind = 0; kind < NOISE_KINDS; kind++) {
        rows[kind] = row_of(&fields[kind], y);
    }
    for (int x = 0; x < SIZE; x += PLUMB_LANES) {
        const floatw column = to_floatw(x + lane_indexw());
        const plumb_spot spot = {
            .x = column + 0.5f,
            .y = splatw((float)y + 0.5f),
            .broad = noise_at(&rows[BROAD], x),
            .medium = noise_at(&rows[MEDIUM], x),
            .fine = noise_at(&rows[FINE], x),
            .speck = plumb_scatter(column + (float)(y * SIZE)),
            .grain = noise_at(&rows[GRAIN], x),
            .streak = noise_at(&rows[STREAK], x),
        };
        const plumb_forms forms = plumb_painters[layer](&spot);
        const uintw clean = to_byte(forms.clean);
        // Red is the low byte: every supported CPU is little-endian.
        storew(texels + 4 * x,
               (floatw)(to_byte(forms.damp) | clean << 8 | clean << 16 | 0xff000000U));
    }
}

static plumb_status generate(int layer, plumb_image **out, plumb_error *err)
{
    *out = NULL;
    noise *fields = malloc(NOISE_KINDS * sizeof *fields);
    if (!fields) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (noise_kind kind = 0; kind < NOISE_KINDS; kind++) {
        fill_noise(&fields[kind], kind, plumb_hash(layer, kind));
    }
    const plumb_status status = plumb_image_create(SIZE, SIZE, PLUMB_RGBA8, out, err);
    for (int y = 0; status == PLUMB_OK && y < SIZE; y++) {
        paint_row(layer, fields, y, (uint8_t *)(*out)->pixels + 4 * SIZE * y);
    }
    free(fields);
    return status;
}

const plumb_picture plumb_patterns_picture = {
    .name = PLUMB_PATTERNS_NAME,
    .doc = "Plaster, wallpaper, boards, panels, brick, tile, slate and corrugated sheet",
    .layer_count = PLUMB_PICTURE_COUNT,
    .generate = generate,
};
