// Finds a difference that stays inside each pixel's range but leans one way over many pixels.
#include "gpu/findings.h"
#include "scene/shot.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TILE_SIZE = 32,
    BANDS = 8, // of brightness
    MAX_DRIFTS = 9,
    // What a cause that errs both ways may leave over, as a fraction of its spread.
    LEFTOVER_DIVISOR = 16,
};

// Real drivers round to nearest. Direct3D gives them a tenth of a level more.
#define ROUNDING_SLACK LEVELS(0.15)

// The lean must be this many times what chance would give.
#define DEVIATIONS 5.0

// Sums over a group of pixels, by channel.
typedef int64_t sums __attribute__((vector_size(32), aligned(8)));

typedef struct group {
    size_t pixels;
    sums difference, squares;
    sums above, below; // beyond what the one-sided causes and rounding allow; negative within it
    sums drifts[MAX_DRIFTS];
} group;

// The frame, then each material, part, band and tile.
typedef struct grouping {
    group *groups;
    size_t materials, parts, bands, tiles, count; // where those start
    size_t tiles_across, drift_count;
} grouping;

#define WIDE(levels) __builtin_convertvector(levels, sums)

// A driver may follow these to the full at every pixel.
static bool is_one_sided(plumb_cause cause)
{
    return cause == PLUMB_CAUSE_STORAGE || cause == PLUMB_CAUSE_BLEEDING ||
           cause == PLUMB_CAUSE_ARITHMETIC || cause == PLUMB_CAUSE_CHAOS ||
           cause == PLUMB_CAUSE_TEXEL_VALUES || cause == PLUMB_CAUSE_ABRIDGING ||
           cause == PLUMB_CAUSE_SHADOWS;
}

// False for a pixel that may jump, and so says nothing of a lean.
static bool measure(const plumb_ranges *ranges, size_t pixel, plumb_levels value,
                    size_t drift_count, group *out)
{
    const plumb_levels reference = ranges->reference[pixel];
    plumb_spread habit = {levels_all(ROUNDING_SLACK), levels_all(ROUNDING_SLACK)};
    plumb_levels leftover = {0};
    for (plumb_cause cause = 0; cause < PLUMB_CAUSE_COUNT; cause++) {
        if (!ranges->by_cause[cause] || cause == PLUMB_CAUSE_TOGETHER) {
            continue;
        }
        const plumb_spread spread = ranges->by_cause[cause][pixel];
        if (cause != PLUMB_CAUSE_FOOTPRINTS && spread_exceeds(spread, PLUMB_JUMP)) {
            return false;
        }
        if (is_one_sided(cause)) {
            habit = spread_sum(habit, spread);
        } else {
            leftover += spread_reach(spread) / LEFTOVER_DIVISOR;
        }
    }
    if (levels_any(
            plumb_range_excess(plumb_range_around(reference, ranges->total[pixel]), value))) {
        return false;
    }
    out->pixels = 1;
    out->difference = WIDE(value - levels_round(reference));
    out->squares = out->difference * out->difference;
    out->above = WIDE(value - levels_round(reference + habit.up) - leftover);
    out->below = WIDE(levels_round(reference - habit.down) - value - leftover);
    for (size_t i = 0; i < drift_count; i++) {
        out->drifts[i] = WIDE(ranges->drifts.items[i][pixel]);
    }
    return true;
}

static void add(group *to, const group *more, size_t drift_count)
{
    to->pixels += more->pixels;
    to->difference += more->difference;
    to->squares += more->squares;
    to->above += more->above;
    to->below += more->below;
    for (size_t i = 0; i < drift_count; i++) {
        to->drifts[i] += more->drifts[i];
    }
}

static void gather(const plumb_ranges *ranges, const plumb_image *picture, const grouping *all)
{
    size_t pixel = 0;
    for (int y = 0; y < ranges->height; y++) {
        for (int x = 0; x < ranges->width; x++, pixel++) {
            group own;
            if (!measure(ranges, pixel, levels_of_pixel(picture, pixel), all->drift_count, &own)) {
                continue;
            }
            const int band = levels_greatest(ranges->reference[pixel]) * BANDS / LEVELS(256);
            const size_t tile = y / TILE_SIZE * all->tiles_across + x / TILE_SIZE;
            const int32_t part = ranges->ids->top[pixel].part - PLUMB_NO_PART;
            add(&all->groups[all->parts + part], &own, all->drift_count);
            add(&all->groups[all->bands + band], &own, all->drift_count);
            add(&all->groups[all->tiles + tile], &own, all->drift_count);
        }
    }
    const plumb_frame *frame = &ranges->shot->frame;
    add(&all->groups[0], &all->groups[all->parts], all->drift_count);
    for (size_t i = 0; i < frame->draw_count; i++) {
        const group *part = &all->groups[all->parts + 1 + i];
        add(&all->groups[0], part, all->drift_count);
        add(&all->groups[all->materials + frame->draws[i].material], part, all->drift_count);
    }
}

typedef struct lean {
    double strength; // over 1 if it is a bias
    size_t group;
    int channel;
} lean;

static double strength_of(const group *sum, int channel, size_t drift_count)
{
    int64_t above = sum->above[channel], below = sum->below[channel];
    for (size_t i = 0; i < drift_count; i++) {
        const int64_t drift = sum->drifts[i][channel];
        *(drift > 0 ? &above : &below) -= llabs(drift);
    }
    return (double)(above > below ? above : below) /
           (DEVIATIONS * sqrt((double)sum->squares[channel]) + 1);
}

// Of equals the later wins, up to the parts: it says more of where the bias is.
static lean strongest(const grouping *all)
{
    lean found = {0};
    for (size_t i = 0; i < all->count; i++) {
        for (int channel = 0; channel < 3; channel++) {
            const double strength = strength_of(&all->groups[i], channel, all->drift_count);
            const bool in_words = i < all->bands;
            if (in_words ? strength >= found.strength : found.strength <= 1 && strength > 1) {
                found = (lean){strength, i, channel};
            }
        }
    }
    return found;
}

static void name_group(const plumb_shot *shot, const grouping *all, size_t index, char *out,
                       size_t size)
{
    if (index >= all->tiles) {
        const size_t tile = index - all->tiles;
        snprintf(out, size, "the %dx%d pixels from (%zu, %zu)", TILE_SIZE, TILE_SIZE,
                 tile % all->tiles_across * TILE_SIZE, tile / all->tiles_across * TILE_SIZE);
    } else if (index >= all->bands) {
        const size_t low = (index - all->bands) * (256 / BANDS);
        snprintf(out, size, "the pixels of levels %zu to %zu", low, low + 256 / BANDS - 1);
    } else if (index > all->parts) {
        const plumb_part part = plumb_shot_part(shot, (int32_t)(index - all->parts - 1));
        snprintf(out, size, "object \"%.100s\" (material \"%.100s\")", part.object, part.material);
    } else if (index == all->parts) {
        snprintf(out, size, "the background");
    } else if (index >= all->materials) {
        snprintf(out, size, "material \"%.100s\"",
                 shot->frame.materials[index - all->materials].name);
    } else {
        snprintf(out, size, "the whole frame");
    }
}

static void describe(const plumb_shot *shot, const grouping *all, lean found,
                     plumb_gpu_finding *finding)
{
    static const char *const channels[] = {"red", "green", "blue"};
    const group *sum = &all->groups[found.group];
    assert(sum->pixels > 0);
    const long long difference = sum->difference[found.channel];
    const long long hundredths = llabs(difference) * 100 / ((long long)sum->pixels * LEVELS(1));
    char where[256];
    name_group(shot, all, found.group, where, sizeof where);
    snprintf(finding->bias, sizeof finding->bias,
             "%s is %lld.%02lld levels too %s on average in %s, over %zu pixels",
             channels[found.channel], hundredths / 100, hundredths % 100,
             difference > 0 ? "bright" : "dark", where, sum->pixels);
}

plumb_status plumb_gpu_find_bias(const plumb_ranges *ranges, const plumb_image *picture,
                                 plumb_gpu_finding *finding, plumb_error *err)
{
    const plumb_frame *frame = &ranges->shot->frame;
    grouping all = {.materials = 1,
                    .tiles_across = (size_t)(ranges->width + TILE_SIZE - 1) / TILE_SIZE,
                    .drift_count = ranges->drifts.count};
    assert(all.drift_count <= MAX_DRIFTS);
    all.parts = all.materials + frame->material_count;
    all.bands = all.parts + 1 + frame->draw_count;
    all.tiles = all.bands + BANDS;
    all.count =
        all.tiles + all.tiles_across * ((size_t)(ranges->height + TILE_SIZE - 1) / TILE_SIZE);
    all.groups = calloc(all.count, sizeof *all.groups);
    if (!all.groups) {
        return PLUMB_FAIL_MEMORY(err);
    }
    gather(ranges, picture, &all);
    const lean found = strongest(&all);
    if (found.strength > 1) {
        describe(ranges->shot, &all, found, finding);
    }
    free(all.groups);
    return PLUMB_OK;
}
