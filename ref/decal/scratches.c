// Scratched paint.
#include "decal/painting.h"

#include <stdlib.h>

enum {
    SIZE = 512,
    SCRATCHES_IN_A_SCRAPE = 9,
    STRAYS = 22,
    CHIPS = 70,
};

// How much of the paint is gone.
typedef struct sheet {
    float bare[SIZE][SIZE];
} sheet;

// In texels. `bend` is how far its ends leave the line through its middle.
typedef struct stroke {
    plumb_vec2 middle;
    float angle, length, bend, width;
    float skipping; // how unevenly it bites
    uint32_t seed;
} stroke;

static void dab(sheet *metal, plumb_vec2 at, float radius)
{
    const int reach = (int)radius + 2;
    const int column = (int)at.x, row = (int)at.y;
    for (int y = row - reach; y <= row + reach; y++) {
        for (int x = column - reach; x <= column + reach; x++) {
            if (x < 0 || x >= SIZE || y < 0 || y >= SIZE) {
                continue;
            }
            const float dx = (float)x + 0.5f - at.x, dy = (float)y + 0.5f - at.y;
            const float bare = plumb_saturate(radius + 0.5f - sqrtf(dx * dx + dy * dy)) *
                               plumb_saturate(2 * radius);
            metal->bare[y][x] = bare > metal->bare[y][x] ? bare : metal->bare[y][x];
        }
    }
}

static void scratch(sheet *metal, const stroke *s)
{
    const float cosine = plumb_cos(s->angle), sine = plumb_sin(s->angle);
    const int steps = (int)(s->length * 1.5f) + 1;
    for (int step = 0; step <= steps; step++) {
        const float t = 2 * (float)step / (float)steps - 1;
        const float along = t * s->length / 2;
        const float bite =
            1 + s->skipping * (1.6f * perlin(s->seed, LONG_PERIOD, along / 23, 0.4f) +
                               perlin(s->seed, LONG_PERIOD, along / 3, 5.4f));
        const float aside =
            s->bend * t * t + s->width * perlin(s->seed, LONG_PERIOD, along / 4, 9.4f);
        const plumb_vec2 at = {s->middle.x + along * cosine - aside * sine,
                               s->middle.y + along * sine + aside * cosine};
        if (bite > 0) {
            dab(metal, at, s->width * bite * (1 - t * t));
        }
    }
}

static float between(uint32_t seed, uint32_t index, float low, float high)
{
    return low + (high - low) * plumb_random(seed, index);
}

// Somewhere in the middle `share` of the sheet.
static plumb_vec2 spot(uint32_t seed, float share)
{
    const float low = SIZE * (1 - share) / 2;
    return (plumb_vec2){between(seed, 0, low, SIZE - low), between(seed, 1, low, SIZE - low)};
}

// Something rough was dragged along: scratches side by side, the widest in the middle.
static void scrape(sheet *metal, plumb_vec2 middle, uint32_t seed)
{
    const float angle = between(seed, 2, -0.75f, 0.1f);
    const float bend = between(seed, 3, -16, 16);
    for (uint32_t i = 0; i < SCRATCHES_IN_A_SCRAPE; i++) {
        const uint32_t own = plumb_hash(seed, 10 + i);
        const float spread = 3 * (float)i;
        scratch(metal, &(stroke){.middle = {middle.x + between(own, 0, -spread, spread),
                                            middle.y + between(own, 1, -spread, spread)},
                                 .angle = angle + between(own, 2, -0.04f, 0.04f),
                                 .length = between(own, 3, 70, 200),
                                 .bend = bend,
                                 .width = between(own, 4, 0.7f, 1.3f) * (i == 0 ? 4.0f : 1.1f),
                                 .skipping = 1.1f,
                                 .seed = own});
    }
}

static void wear(sheet *metal)
{
    static const plumb_vec2 scrapes[] = {
        {150, 360}, {175, 385}, {365, 330}, {375, 240}, {150, 130}};
    for (uint32_t i = 0; i < PLUMB_COUNT(scrapes); i++) {
        scrape(metal, scrapes[i], plumb_hash(7, i));
    }
    for (uint32_t i = 0; i < STRAYS + CHIPS; i++) {
        const uint32_t own = plumb_hash(2, i);
        const bool chip = i >= STRAYS;
        const float size = between(own, 3, 0.15f, 1) * between(own, 4, 0.3f, 1);
        scratch(metal, &(stroke){.middle = spot(own, chip ? 0.88f : 0.62f),
                                 .angle = between(own, 2, -1.4f, 1.1f),
                                 .length = chip ? 4 + 22 * size : 50 + 120 * size,
                                 .bend = chip ? 0 : between(own, 5, -9, 9),
                                 .width = chip ? 0.5f + 2.6f * size : 0.45f + 0.7f * size,
                                 .skipping = chip ? 1.6f : 1.0f,
                                 .seed = own});
    }
}

static plumb_status paint_worn(painter *color_at, plumb_image **out, plumb_error *err)
{
    *out = NULL;
    sheet *metal = calloc(1, sizeof *metal);
    if (!metal) {
        return PLUMB_FAIL_MEMORY(err);
    }
    wear(metal);
    const plumb_status status = paint(SIZE, SIZE, color_at, metal, out, err);
    free(metal);
    return status;
}

// It is steel under the paint too, so that a filter finds no other colour at a scratch's edge.
static plumb_vec4 steel_at(const void *context, int x, int y)
{
    const sheet *metal = context;
    return (plumb_vec4){0.8f, 0.8f, 0.82f, metal->bare[y][x]};
}

plumb_status plumb_make_scratches(int layer, plumb_image **out, plumb_error *err)
{
    (void)layer;
    return paint_worn(steel_at, out, err);
}

// Green is up, as in Godot. A groove's walls lean towards its middle.
static plumb_vec4 groove_at(const void *context, int x, int y)
{
    const sheet *metal = context;
    const int last = SIZE - 1;
    const float right = metal->bare[y][x + (x < last)] - metal->bare[y][x - (x > 0)];
    const float up = metal->bare[y - (y > 0)][x] - metal->bare[y + (y < last)][x];
    const plumb_vec3 normal = plumb_vec3_normalize((plumb_vec3){right, up, 2});
    return (plumb_vec4){0.5f + normal.x / 2, 0.5f + normal.y / 2, 0.5f + normal.z / 2, 1};
}

plumb_status plumb_make_grooves(int layer, plumb_image **out, plumb_error *err)
{
    (void)layer;
    return paint_worn(groove_at, out, err);
}
