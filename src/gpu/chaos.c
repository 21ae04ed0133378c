// A few draws cannot bound what a shader makes of a hash at one pixel. Over a patch of pixels they
// are hundreds of draws, so a patch shares its extremes.
#include "gpu/ranges.h"

#include <stdlib.h>

enum {
    PATCH_SIZE = 8,
    // More than a step along a row or a column can make chaotic.
    LEAST_CHAOTIC_PIXELS = 2 * PATCH_SIZE + 1,
};

typedef struct patch {
    int chaotic_pixels;
    uint64_t parts; // a bit for each that has such pixels, modulo 64
    plumb_spread spread;
    plumb_levels low_from_white, high; // both grow from 0
} patch;

typedef struct patch_grid {
    patch *patches;
    int across, down;
} patch_grid;

static uint64_t part_bit(const plumb_ranges *ranges, size_t pixel)
{
    return UINT64_C(1) << ((uint32_t)ranges->ids->top[pixel].part % 64);
}

static void join(patch *into, const patch *other)
{
    into->chaotic_pixels += other->chaotic_pixels;
    into->parts |= other->parts;
    into->spread = spread_max(into->spread, other->spread);
    into->low_from_white = levels_max(into->low_from_white, other->low_from_white);
    into->high = levels_max(into->high, other->high);
}

static void survey(const plumb_ranges *ranges, const patch_grid *grid)
{
    size_t pixel = 0;
    for (int y = 0; y < ranges->height; y++) {
        for (int x = 0; x < ranges->width; x++, pixel++) {
            const plumb_spread spread = ranges->by_cause[PLUMB_CAUSE_CHAOS][pixel];
            const plumb_levels reference = ranges->reference[pixel];
            if (spread_exceeds(spread, LEVELS(0.25))) {
                const patch own = {1, part_bit(ranges, pixel), spread,
                                   levels_all(WHITE) - levels_clamp(reference - spread.down),
                                   levels_clamp(reference + spread.up)};
                join(&grid->patches[y / PATCH_SIZE * grid->across + x / PATCH_SIZE], &own);
            }
        }
    }
}

static patch chaos_around(const patch_grid *grid, int x, int y)
{
    patch around = {0};
    for (int row = y - (y > 0); row <= y + 1 && row < grid->down; row++) {
        for (int column = x - (x > 0); column <= x + 1 && column < grid->across; column++) {
            const patch *each = &grid->patches[row * grid->across + column];
            if (each->chaotic_pixels >= LEAST_CHAOTIC_PIXELS) {
                join(&around, each);
            }
        }
    }
    return around;
}

// A pixel moves no further than some other did, and reaches no value that none did.
static void share(plumb_ranges *ranges, const patch *around, int left, int top)
{
    for (int y = top; y < top + PATCH_SIZE && y < ranges->height; y++) {
        for (int x = left; x < left + PATCH_SIZE && x < ranges->width; x++) {
            const size_t pixel = (size_t)y * (size_t)ranges->width + x;
            if (around->parts & part_bit(ranges, pixel)) {
                const plumb_levels reference = ranges->reference[pixel];
                const plumb_levels low = levels_all(WHITE) - around->low_from_white;
                const plumb_spread shared = {
                    levels_min(around->spread.down, reference - low),
                    levels_min(around->spread.up, around->high - reference)};
                plumb_spread *own = &ranges->by_cause[PLUMB_CAUSE_CHAOS][pixel];
                *own = spread_max(*own, shared);
            }
        }
    }
}

plumb_status plumb_ranges_pool_chaos(plumb_ranges *ranges, plumb_error *err)
{
    if (!ranges->by_cause[PLUMB_CAUSE_CHAOS]) {
        return PLUMB_OK;
    }
    patch_grid grid = {.across = (ranges->width + PATCH_SIZE - 1) / PATCH_SIZE,
                       .down = (ranges->height + PATCH_SIZE - 1) / PATCH_SIZE};
    grid.patches = calloc((size_t)grid.across * (size_t)grid.down, sizeof *grid.patches);
    if (!grid.patches) {
        return PLUMB_FAIL_MEMORY(err);
    }
    survey(ranges, &grid);
    for (int y = 0; y < grid.down; y++) {
        for (int x = 0; x < grid.across; x++) {
            const patch around = chaos_around(&grid, x, y);
            share(ranges, &around, x * PATCH_SIZE, y * PATCH_SIZE);
        }
    }
    free(grid.patches);
    return PLUMB_OK;
}
