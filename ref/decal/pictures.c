// The pictures of scorch marks and of scratched paint.
#include "decal/decal.h"

#include <math.h>
#include <stdlib.h>

// ---- Painting

// Gives a texel's colour and alpha, from 0 to 1. `context` is the picture's own.
typedef plumb_vec4 painter(const void *context, int x, int y);

static float ramp(float from, float to, float x)
{
    const float t = plumb_saturate((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static inline plumb_status paint(int width, int height, painter *color_at, const void *context,
                                 plumb_image **out, plumb_error *err)
{
    PLUMB_TRY(plumb_image_create(width, height, PLUMB_RGBA8, out, err));
    uint8_t *byte = (*out)->pixels;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const plumb_vec4 color = color_at(context, x, y);
            const float channels[4] = {color.x, color.y, color.z, color.w};
            for (int i = 0; i < 4; i++) {
                *byte++ = (uint8_t)(plumb_saturate(channels[i]) * 255 + 0.5f);
            }
        }
    }
    return PLUMB_OK;
}

static float slope_at(uint32_t seed, int period, int column, int row, float dx, float dy)
{
    const uint32_t wrap = (uint32_t)period - 1;
    const uint32_t word =
        plumb_hash(seed, ((uint32_t)row & wrap) << 16 | ((uint32_t)column & wrap));
    return ((float)(word & 0xffff) / 32768 - 1) * dx + ((float)(word >> 16) / 32768 - 1) * dy;
}

// Perlin's gradient noise, within about 0.6 of 0. It repeats after `period`, a power of two.
static float perlin(uint32_t seed, int period, float x, float y)
{
    const int column = (int)floorf(x), row = (int)floorf(y);
    const float dx = x - (float)column, dy = y - (float)row;
    const float across = ramp(0, 1, dx), down = ramp(0, 1, dy);
    const float above = slope_at(seed, period, column, row, dx, dy) * (1 - across) +
                        slope_at(seed, period, column + 1, row, dx - 1, dy) * across;
    const float below = slope_at(seed, period, column, row + 1, dx, dy - 1) * (1 - across) +
                        slope_at(seed, period, column + 1, row + 1, dx - 1, dy - 1) * across;
    return above * (1 - down) + below * down;
}

// ---- Scorch marks

enum {
    RANDOM_SIZE = 256,
    NOISE_SIZE = 128,
    SMUDGE_WIDTH = 256,
    SMUDGE_HEIGHT = 128,
    SMUDGE_RAYS = 512,
    PLAIN_SIZE = 64,
    LONG_PERIOD = 1024,
};

static plumb_vec4 random_at(const void *context, int x, int y)
{
    (void)context;
    const uint32_t texel = (uint32_t)(y * RANDOM_SIZE + x);
    return (plumb_vec4){plumb_random(1, texel), plumb_random(2, texel), plumb_random(3, texel), 1};
}

static plumb_status make_random(int layer, plumb_image **out, plumb_error *err)
{
    (void)layer;
    return paint(RANDOM_SIZE, RANDOM_SIZE, random_at, NULL, out, err);
}

static plumb_vec4 noise_at(const void *context, int x, int y)
{
    (void)context;
    float grey = 0.5f, weight = 0.6f;
    for (int cells = 8; cells <= 64; cells *= 2) {
        const float scale = (float)cells / NOISE_SIZE;
        grey += weight * perlin((uint32_t)cells, cells, ((float)x + 0.5f) * scale,
                                ((float)y + 0.5f) * scale);
        weight *= 0.6f;
    }
    return (plumb_vec4){grey, grey, grey, 1};
}

static plumb_status make_noise(int layer, plumb_image **out, plumb_error *err)
{
    (void)layer;
    return paint(NOISE_SIZE, NOISE_SIZE, noise_at, NULL, out, err);
}

// How far soot was thrown in each direction, for each channel.
typedef struct blast {
    float reaches[3][SMUDGE_RAYS + 1];
} blast;

static float reach_of(uint32_t channel, float angle)
{
    const float lobes = perlin(channel, LONG_PERIOD, angle * 2.5f, 0.4f);
    const float rays = perlin(channel + 3, LONG_PERIOD, angle * 9, 0.4f);
    const float hairs = perlin(channel + 6, LONG_PERIOD, angle * 31, 0.4f);
    const float reach = plumb_saturate(0.68f + 0.5f * lobes + 0.85f * rays + 0.45f * hairs);
    return (0.25f + reach * reach) * (1 - ramp(1.1f, 2.3f, fabsf(angle)));
}

static plumb_vec4 smudge_at(const void *context, int x, int y)
{
    const blast *thrown = context;
    const float across = ((float)x + 0.5f) / SMUDGE_WIDTH * 2 - 1;
    const float outward = 1 - ((float)y + 0.5f) / SMUDGE_HEIGHT / 0.875f;
    const float radius = sqrtf(across * across + outward * outward);
    const float edges = (1 - ramp(0.8f, 0.96f, radius)) * ramp(-0.11f, 0.06f, outward);
    const float ray = (plumb_atan2(across, outward) / (2 * PLUMB_PI) + 0.5f) * SMUDGE_RAYS;
    const int before = ray < SMUDGE_RAYS ? (int)ray : SMUDGE_RAYS - 1;
    float soot[3];
    for (int channel = 0; channel < 3; channel++) {
        const float *reaches = &thrown->reaches[channel][before];
        const float reach = reaches[0] + (reaches[1] - reaches[0]) * (ray - (float)before);
        soot[channel] = reach > radius ? 0.75f * edges * (1 - radius / reach) : 0;
    }
    return (plumb_vec4){soot[0], soot[1], soot[2], 1};
}

static plumb_status make_smudge(int layer, plumb_image **out, plumb_error *err)
{
    (void)layer;
    blast thrown;
    for (uint32_t channel = 0; channel < 3; channel++) {
        for (int ray = 0; ray <= SMUDGE_RAYS; ray++) {
            thrown.reaches[channel][ray] =
                reach_of(channel, ((float)ray / SMUDGE_RAYS - 0.5f) * 2 * PLUMB_PI);
        }
    }
    return paint(SMUDGE_WIDTH, SMUDGE_HEIGHT, smudge_at, &thrown, out, err);
}

static plumb_vec4 plain_at(const void *context, int x, int y)
{
    (void)x;
    (void)y;
    return *(const plumb_vec4 *)context;
}

static plumb_status make_soot(int layer, plumb_image **out, plumb_error *err)
{
    (void)layer;
    return paint(PLAIN_SIZE, PLAIN_SIZE, plain_at, &(plumb_vec4){1, 1, 0, 1}, out, err);
}

// ---- Scratched paint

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

static plumb_status make_scratches(int layer, plumb_image **out, plumb_error *err)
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

static plumb_status make_grooves(int layer, plumb_image **out, plumb_error *err)
{
    (void)layer;
    return paint_worn(groove_at, out, err);
}

static plumb_status make_steel(int layer, plumb_image **out, plumb_error *err)
{
    (void)layer;
    return paint(PLAIN_SIZE, PLAIN_SIZE, plain_at, &(plumb_vec4){1, 0.4f, 1, 1}, out, err);
}

static const plumb_picture pictures[] = {
    {"scorch_random", "White noise in red, green and blue", 1, make_random},
    {"scorch_smudge", "Three fans of soot, one in each channel", 1, make_smudge},
    {"scorch_noise", "Four octaves of Perlin noise, which tile", 1, make_noise},
    {"scorch_orm", "Soot: rough, and no metal", 1, make_soot},
    {"scratches", "Steel, with alpha where the paint is gone", 1, make_scratches},
    {"scratches_normal", "The grooves of those scratches", 1, make_grooves},
    {"scratches_orm", "Steel: metal of roughness 0.4", 1, make_steel},
};

plumb_status plumb_register_decal_pictures(plumb_registry *registry, plumb_error *err)
{
    for (size_t i = 0; i < PLUMB_COUNT(pictures); i++) {
        PLUMB_TRY(plumb_registry_add_picture(registry, &pictures[i], err));
    }
    return PLUMB_OK;
}
