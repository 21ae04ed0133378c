// The pictures of scorch marks, and the list of all the decals' pictures.
#include "decal/decal.h"
#include "decal/painting.h"

enum {
    RANDOM_SIZE = 256,
    NOISE_SIZE = 128,
    SMUDGE_WIDTH = 256,
    SMUDGE_HEIGHT = 128,
    SMUDGE_RAYS = 512,
    PLAIN_SIZE = 64,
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
    {"scratches", "Steel, with alpha where the paint is gone", 1, plumb_make_scratches},
    {"scratches_normal", "The grooves of those scratches", 1, plumb_make_grooves},
    {"scratches_orm", "Steel: metal of roughness 0.4", 1, make_steel},
};

plumb_status plumb_register_decal_pictures(plumb_registry *registry, plumb_error *err)
{
    for (size_t i = 0; i < PLUMB_COUNT(pictures); i++) {
        PLUMB_TRY(plumb_registry_add_picture(registry, &pictures[i], err));
    }
    return PLUMB_OK;
}
