// Arithmetic on the three channels of a pixel at once.
#ifndef PLUMB_GPU_LEVELS_H
#define PLUMB_GPU_LEVELS_H

#include "plumbline/image.h"
#include "plumbline/latitude.h"

#define LEVELS(count) ((int16_t)((count)*PLUMB_LEVEL_STEPS))
#define WHITE LEVELS(255)

// How far a pixel may lie below and above the reference. Neither is negative.
typedef struct plumb_spread {
    plumb_levels down, up;
} plumb_spread;

static inline plumb_levels levels_all(int16_t steps)
{
    return (plumb_levels){steps, steps, steps, 0};
}

static inline plumb_levels levels_max(plumb_levels a, plumb_levels b)
{
    const plumb_levels greater = a > b;
    return (a & greater) | (b & ~greater);
}

static inline plumb_levels levels_min(plumb_levels a, plumb_levels b)
{
    return -levels_max(-a, -b);
}

static inline plumb_levels levels_clamp(plumb_levels a)
{
    return levels_min(levels_max(a, levels_all(0)), levels_all(WHITE));
}

// To the whole level at or below.
static inline plumb_levels levels_floor(plumb_levels a)
{
    return a & (int16_t)-PLUMB_LEVEL_STEPS;
}

static inline plumb_levels levels_round(plumb_levels a)
{
    return levels_floor(a + LEVELS(0.5));
}

static inline int levels_greatest(plumb_levels a)
{
    const int first = a[0] > a[1] ? a[0] : a[1];
    return first > a[2] ? first : a[2];
}

static inline bool levels_any(plumb_levels a)
{
    return (uint64_t)a != 0;
}

// A pixel of an 8- or 16-bit image, rounded to whole levels.
static inline plumb_levels levels_of_pixel(const plumb_image *image, size_t index)
{
    if (image->format == PLUMB_RGBA16) {
        const uint16_t *words = (const uint16_t *)image->pixels + 4 * index;
        return (plumb_levels){LEVELS((words[0] + 128) / 257), LEVELS((words[1] + 128) / 257),
                              LEVELS((words[2] + 128) / 257), 0};
    }
    const uint8_t *bytes = (const uint8_t *)image->pixels + 4 * index;
    return (plumb_levels){bytes[0], bytes[1], bytes[2], 0} * LEVELS(1);
}

static inline plumb_spread spread_sum(plumb_spread a, plumb_spread b)
{
    return (plumb_spread){levels_min(a.down + b.down, levels_all(WHITE)),
                          levels_min(a.up + b.up, levels_all(WHITE))};
}

static inline plumb_spread spread_max(plumb_spread a, plumb_spread b)
{
    return (plumb_spread){levels_max(a.down, b.down), levels_max(a.up, b.up)};
}

// In the direction where it is greater.
static inline plumb_levels spread_reach(plumb_spread spread)
{
    return levels_max(spread.down, spread.up);
}

static inline bool spread_exceeds(plumb_spread spread, int16_t steps)
{
    return levels_any(spread_reach(spread) > steps);
}

#endif
