// Brush strokes and triangles, each cell in a colour of its own.
#include "plumbline/maths.h"
#include "tricks/bake.h"

#include <stdlib.h>

enum {
    SIZE = PLUMB_FACET_PATTERN_SIZE,
    MOST_BRISTLES = 9,
};

typedef struct place {
    int x, y;
} place;

typedef struct canvas {
    plumb_image *image;
    int across;
    uint32_t seed, color;
} canvas;

// From -limit to limit.
static int scatter(uint32_t seed, uint32_t index, int limit)
{
    return (int)(plumb_hash(seed, index) % (uint32_t)(2 * limit + 1)) - limit;
}

static void plot(const canvas *on, int x, int y)
{
    plumb_set_texel(on->image, ((size_t)y % SIZE) * SIZE + (size_t)x % SIZE, on->color);
}

// A point of a square grid, moved by up to a third of the spacing. The grid repeats.
static place grid_point(const canvas *on, uint32_t layer, int column, int row)
{
    const uint32_t seed = plumb_hash(on->seed, layer);
    const uint32_t point = (uint32_t)(row % on->across * on->across + column % on->across);
    const int limit = SIZE / on->across / 3;
    return (place){column * SIZE / on->across + scatter(seed, 2 * point, limit),
                   row * SIZE / on->across + scatter(seed, 2 * point + 1, limit)};
}

static int side_of(place from, place to, place at)
{
    return (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
}

// The corners go clockwise, and none is further than `reach` from the first along either axis.
static void paint_triangle(canvas *on, place a, place b, place c, int reach)
{
    on->color++;
    for (place at = {0, a.y - reach}; at.y <= a.y + reach; at.y++) {
        for (at.x = a.x - reach; at.x <= a.x + reach; at.x++) {
            if (side_of(a, b, at) >= 0 && side_of(b, c, at) >= 0 && side_of(c, a, at) >= 0) {
                plot(on, at.x, at.y);
            }
        }
    }
}

static void paint_triangles(canvas *on, int column, int row)
{
    const place corners[4] = {grid_point(on, 0, column, row), grid_point(on, 0, column + 1, row),
                              grid_point(on, 0, column + 1, row + 1),
                              grid_point(on, 0, column, row + 1)};
    // The diagonal is random, unless it would lie outside the four corners.
    int first = (int)(plumb_hash(on->seed + 1, on->color) & 1);
    if (side_of(corners[first], corners[first + 1], corners[first + 2]) <= 0 ||
        side_of(corners[first], corners[first + 2], corners[(first + 3) % 4]) <= 0) {
        first = 1 - first;
    }
    const int reach = SIZE * 5 / 3 / on->across + 2;
    paint_triangle(on, corners[first], corners[first + 1], corners[first + 2], reach);
    paint_triangle(on, corners[first], corners[first + 2], corners[(first + 3) % 4], reach);
}

// A stroke leans from lower left to upper right, and ends in bristles of uneven length. Its
// measures are in 64ths of a texel.
static void paint_stroke(canvas *on, uint32_t layer, int column, int row)
{
    const uint32_t seed = plumb_hash(on->seed + 1, ++on->color);
    const place middle = grid_point(on, layer, column, row);
    const int spacing = SIZE / on->across, reach = spacing * 3 / 2;
    const int slope = -40 + scatter(seed, 0, 44), bend = scatter(seed, 1, 8);
    const int half_width = spacing * (26 + scatter(seed, 2, 6));
    int bristles[MOST_BRISTLES];
    for (uint32_t i = 0; i < MOST_BRISTLES; i++) {
        bristles[i] = spacing * (84 + scatter(seed, 3 + i, 10));
    }
    for (int x = -reach; x <= reach; x++) {
        const int spine = x * slope + bend * x * x / spacing;
        for (int y = (spine - half_width) / 64; y <= (spine + half_width) / 64; y++) {
            const int aside = y * 64 - spine;
            const int length =
                bristles[(aside + half_width + 64) / (9 * spacing)] - aside * aside / half_width;
            if (abs(x * 64 + y * slope) <= length) {
                plot(on, middle.x + x, middle.y + y);
            }
        }
    }
}

static void paint_square(canvas *on, int column, int row)
{
    on->color++;
    for (int y = row * SIZE / on->across; y < (row + 1) * SIZE / on->across; y++) {
        for (int x = column * SIZE / on->across; x < (column + 1) * SIZE / on->across; x++) {
            plot(on, x, y);
        }
    }
}

plumb_status plumb_paint_facets(plumb_facet_pattern pattern, int across, uint32_t seed,
                                plumb_image **out, plumb_error *err)
{
    *out = NULL;
    if (across < PLUMB_LEAST_FACETS || across > PLUMB_MOST_FACETS) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "a pattern has %d to %d cells across, not %d",
                          PLUMB_LEAST_FACETS, PLUMB_MOST_FACETS, across);
    }
    PLUMB_TRY(plumb_image_create(SIZE, SIZE, PLUMB_RGBA8, out, err));
    canvas on = {*out, across, plumb_hash(seed, 0), 0};
    // Squares lie under the rest, so that what shows through a gap is a cell too. Then come six
    // coats, each of a random third of the strokes.
    const int coats = pattern == PLUMB_FACET_STROKES ? 6 : 1;
    for (int coat = 0; coat <= coats; coat++) {
        for (int i = 0; i < across * across; i++) {
            if (coat == 0) {
                paint_square(&on, i % across, i / across);
            } else if (pattern == PLUMB_FACET_TRIANGLES) {
                paint_triangles(&on, i % across, i / across);
            } else if ((int)(plumb_hash(on.seed + 2, (uint32_t)i) % 3) == coat % 3) {
                paint_stroke(&on, (uint32_t)coat, i % across, i / across);
            }
        }
    }
    return PLUMB_OK;
}
