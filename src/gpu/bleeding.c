// Godot tonemaps through a bilinear lookup at each pixel's centre. Rounding moves that centre a
// little, so a pixel takes in a trace of its neighbours: enough to show if one is very bright.
#include "gpu/ranges.h"
#include "scene/shot.h"

#include <math.h>

// Of a texture coordinate.
#define COORDINATE_ERROR 0x1p-22f

// No tonemapping curve is steeper.
#define STEEPEST_CURVE 2.0f

// Less light than this is under a tenth of a level, even in the dark.
#define FAINTEST 3e-5f

// To any neighbour. NaN counts as infinite.
static float greatest_step(const plumb_image *light, int x, int y, int channel)
{
    const float *values = (const float *)light->pixels + channel;
    const float own = values[4 * ((size_t)y * light->width + x)];
    float greatest = 0;
    for (int row = y - (y > 0); row <= y + 1 && row < light->height; row++) {
        for (int column = x - (x > 0); column <= x + 1 && column < light->width; column++) {
            const float step = fabsf(values[4 * ((size_t)row * light->width + column)] - own);
            if (!(step <= greatest)) {
                greatest = isnan(step) ? INFINITY : step;
            }
        }
    }
    return greatest;
}

static int16_t steps_of_light(float light)
{
    return LEVELS(255 * plumb_linear_to_srgb(light < 1 ? (light > 0 ? light : 0) : 1));
}

static void bleed(const plumb_ranges *ranges, const plumb_image *light, float share,
                  plumb_spread *spreads)
{
    for (size_t i = 0; i < ranges->pixel_count; i++) {
        const int x = (int)(i % (size_t)ranges->width), y = (int)(i / (size_t)ranges->width);
        const plumb_levels reference = ranges->reference[i];
        plumb_levels low = reference, high = reference;
        for (int channel = 0; channel < 3; channel++) {
            const float trace = share * greatest_step(light, x, y, channel);
            if (trace > FAINTEST * (1 + (float)reference[channel] / LEVELS(16))) {
                const float own = plumb_srgb_to_linear((float)reference[channel] / WHITE);
                low[channel] = steps_of_light(own - trace);
                high[channel] = steps_of_light(own + trace);
            }
        }
        spreads[i] = spread_max(spreads[i], (plumb_spread){reference - low, high - reference});
    }
}

plumb_status plumb_ranges_find_bleeding(plumb_ranges *ranges, plumb_error *err)
{
    if (plumb_shot_has_view(ranges->shot)) {
        return PLUMB_OK;
    }
    plumb_spread *spreads = PLUMB_NEW(&ranges->arena, plumb_spread, ranges->pixel_count);
    if (!spreads) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_image *light = NULL;
    PLUMB_TRY(plumb_shot_render_region(ranges->context, ranges->shot, (plumb_region){0},
                                       PLUMB_RGBA_FLOAT, &light, err));
    const int size = ranges->width > ranges->height ? ranges->width : ranges->height;
    const float exposure = ranges->shot->frame.environment.exposure;
    bleed(ranges, light, COORDINATE_ERROR * (float)size * exposure * STEEPEST_CURVE, spreads);
    ranges->by_cause[PLUMB_CAUSE_BLEEDING] = spreads;
    plumb_image_destroy(light);
    return PLUMB_OK;
}
